import type { Exercise } from '#grading/exercise.ts';

const ACTIONS = {
  later: 'Retry after a random wait, if the budget allows',
  never: 'Do not retry: report it, or change the request',
  restart: 'Mark the partial answer as failed, then offer to start again',
  accept: 'Keep it: the request succeeded',
};

const RESPONSES: [response: string, action: keyof typeof ACTIONS, why: string][] = [
  [
    'Status `429`, with `"error_type": "overloaded"`.',
    'later',
    'The server was full for a moment, and did no work.',
  ],
  [
    'Status `200`, then one event with `"error_type": "overloaded"` and no tokens.',
    'later',
    'This is how TGI refuses a streamed request. Nothing was generated.',
  ],
  [
    'Status `422`, with `"error_type": "validation"`.',
    'never',
    'The request itself is at fault, and will fail again.',
  ],
  [
    'Status `200`, 80 tokens, an event holding an `error`, then `[DONE]`.',
    'restart',
    'The status was sent before the failure. The answer is not whole.',
  ],
  [
    'Status `200`, 80 tokens, and then the connection closes with no finish reason.',
    'restart',
    'With no finish reason, the stream was cut.',
  ],
  [
    'Status `200`, 80 tokens, the finish reason `stop`, then `[DONE]`.',
    'accept',
    'The finish reason says that the model ended its answer.',
  ],
];

export default {
  title: 'What should the client do?',
  revision: 1,
  rubric: ['correctness'],
  variant(dice) {
    const [response, key, why] = dice.pick(RESPONSES);
    return {
      kind: 'choose',
      prompt: `Your client receives this. ${response}`,
      key,
      options: Object.entries(ACTIONS).map(([id, text]) => ({
        id,
        text,
        feedback:
          id === key
            ? why
            : `That would suit a different response, such as this one. ${RESPONSES.find((other) => other[1] === id)![0]}`,
      })),
      hints: [
        'The status alone does not settle it.',
        'Has the reader seen any of the answer? Would the same request fare better later?',
      ],
      solution: `**${ACTIONS[key]}.** ${why}`,
    };
  },
} satisfies Exercise;
