import type { Exercise } from '#grading/exercise.ts';

const ACTIONS = {
  later: 'Retry after a random wait, if the budget allows',
  never: 'Do not retry: report it, or change the request',
  restart: 'Mark the partial answer as failed, then offer to start again',
  accept: 'Keep it: the request succeeded',
};

const SUITS = {
  later: 'a sound request that was turned away before any of its answer was sent',
  never: 'a request that is itself at fault',
  restart: 'an answer that began and was never finished',
  accept: 'an answer that the model itself ended',
};

const FULL = 'The server was full for a moment, and did no work.';
const SENT_TOO_EARLY = 'The status was sent before the failure. The answer is not whole.';
const ENDED = 'The finish reason says that the model ended its answer.';

const RESPONSES: Record<keyof typeof ACTIONS, [response: string, why: string][]> = {
  later: [
    ['From TGI, status `429`, with `"error_type": "overloaded"`.', FULL],
    ['From vLLM, which has a cap on its queue, status `503` and no tokens.', FULL],
    [
      'From a gateway, status `429`, with the header `Retry-After: 2`.',
      `${FULL} Wait at least as long as it asks.`,
    ],
    [
      'From TGI, status `200`, then one event with `"error_type": "overloaded"` and no tokens.',
      'This is how TGI refuses a streamed request. Nothing was generated.',
    ],
    [
      'From TGI’s chat stream, status `200`, no tokens, and an error event marked `422` that says “Model is overloaded”.',
      'TGI’s chat streams mark every error 422, so go by the message. Nothing was generated.',
    ],
    [
      'From a load balancer, status `502` and no tokens, while a replica restarts.',
      'The request was sound, and another replica may take it.',
    ],
  ],
  never: [
    [
      'From TGI, status `422`, with `"error_type": "validation"`.',
      'The request itself is at fault, and will fail again. TGI says so with 422, and vLLM with 400.',
    ],
    [
      'From vLLM, status `400`, with a message that the prompt is longer than the model’s context.',
      'The prompt will be just as long next time. vLLM says so with 400, and TGI with 422.',
    ],
    [
      'From TGI, status `200`, then one event with `"error_type": "validation"` and no tokens.',
      'This is how TGI rejects a faulty request that is streamed. It will fail again.',
    ],
    [
      'From TGI’s chat stream, status `200`, no tokens, and an error event marked `422` that says “Input validation error”.',
      'TGI’s chat streams mark every error 422, so go by the message. This request will fail again.',
    ],
    [
      'From a gateway, status `401`, with a message that the key is not valid.',
      'Waiting will not mend the key.',
    ],
    [
      'From vLLM, status `404`, with a message that the model does not exist.',
      'The request names a model that this server does not have, and will again.',
    ],
  ],
  restart: [
    ['Status `200`, 80 tokens, an event holding an `error`, then `[DONE]`.', SENT_TOO_EARLY],
    ['From TGI, status `200`, 30 tokens, then an event with `"error_type": "generation"`.', SENT_TOO_EARLY],
    [
      'From TGI’s chat stream, status `200`, 120 tokens, an error event marked `422`, then `[DONE]`.',
      'TGI’s chat streams mark every error 422. This request was valid, since it ran, and its answer is not whole.',
    ],
    [
      'Status `200`, 80 tokens, and then the connection closes with no finish reason.',
      'With no finish reason, the stream was cut.',
    ],
    [
      'Status `200`, 200 tokens that end in a full stop, and then the connection closes with no finish reason.',
      'A stream can be cut between two sentences. Only a finish reason shows that the answer is whole.',
    ],
    [
      'Status `200`, 45 tokens, and then silence until your own timeout ends the request.',
      'The reader has seen part of an answer, and no finish reason came.',
    ],
  ],
  accept: [
    ['Status `200`, 80 tokens, the finish reason `stop`, then `[DONE]`.', ENDED],
    [
      'Status `200`, two tokens, the finish reason `stop`, then `[DONE]`.',
      `${ENDED} Some answers are short.`,
    ],
    ['From TGI, status `200`, 150 tokens, and the finish reason `eos_token`.', ENDED],
    [
      'Status `200`, 40 tokens, a pause of three seconds, 60 more, the finish reason `stop`, then `[DONE]`.',
      `${ENDED} The pause is worth recording, but nothing was lost in it.`,
    ],
    [
      'Status `200`, a call to one of your tools and no prose, the finish reason `tool_calls`, then `[DONE]`.',
      'The model ended its turn by calling a tool, as it was allowed to.',
    ],
    [
      'Status `200`, an answer that explains what “error 503” means, the finish reason `stop`, then `[DONE]`.',
      `${ENDED} A failure comes as an event of its own, never as words in the answer.`,
    ],
  ],
};

export default {
  title: 'What should the client do?',
  revision: 2,
  rubric: ['correctness'],
  variant(dice) {
    const actions = Object.keys(ACTIONS) as (keyof typeof ACTIONS)[];
    const key = dice.pick(actions);
    const [response, why] = dice.pick(RESPONSES[key]);
    return {
      kind: 'choose',
      prompt: `Your client receives this. ${response}`,
      key,
      options: actions.map((id) => ({
        id,
        text: ACTIONS[id],
        feedback: id === key ? why : `That suits ${SUITS[id]}.`,
      })),
      hints: [
        'The status alone does not settle it.',
        'Has the reader seen any of the answer? Would the same request fare better later?',
      ],
      solution: `**${ACTIONS[key]}.** ${why}`,
    };
  },
} satisfies Exercise;
