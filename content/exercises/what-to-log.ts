import type { Exercise } from '#grading/exercise.ts';

// From the least to the most. Each keeps those before it too.
const LOGS = {
  totals: {
    text: 'Counters and histograms, and nothing about any one request',
    why: 'That is a question about all requests together, which the server’s own metrics answer.',
    needs: [
      'page someone when p99 TTFT misses its target',
      'chart how many output tokens you make each day',
      'see whether the error rate rose after a release',
      'scale the fleet on the number of requests in flight',
      'work out what a million tokens cost last month',
      'tell whether time is going to the queue or to inference',
    ],
  },
  counts: {
    text: 'Times and token counts for every request, and no text',
    why: 'That needs each request’s own times and lengths, and nothing of what was said.',
    needs: [
      'replay last Monday’s arrivals and lengths against a new GPU',
      'find out whether Tuesday’s slowest requests were the ones with long prompts',
      'compute an exact p99, with no buckets to guess inside',
      'find out whether long prompts tend to get long answers',
      'measure how closely requests follow each other within a second',
      'list the ten requests that held the most cache yesterday',
    ],
  },
  hashes: {
    text: 'Keyed hashes of each prompt and its opening tokens, and no text',
    why: 'Equal hashes show that two texts are the same without revealing either.',
    needs: [
      'estimate how many prompts share a prefix',
      'count how many prompts are exact repeats of an earlier one',
      'predict what routing by prefix would do for the cache’s hit rate',
      'count how many different system prompts are in use',
      'find out how long a prefix usually goes between uses',
      'check whether one popular opening would overload a single replica',
    ],
  },
  sample: {
    text: 'A small, redacted sample of text that expires, open to named people',
    why: 'That can be judged only from text, and a sample is enough.',
    needs: [
      'check whether int4 has made the answers worse',
      'build a set of real questions for judging a new model',
      'find out which topics people ask about most',
      'judge whether the answers are polite enough',
      'see whether the answers stick to the documents that were retrieved',
      'learn why answers have become more long-winded',
    ],
  },
};

export default {
  title: 'Keep the least that will do',
  revision: 2,
  rubric: ['tradeoffs'],
  variant(dice) {
    const [key, { text: least, why, needs }] = dice.pick(Object.entries(LOGS));
    const need = dice.pick(needs);
    const order = Object.keys(LOGS);
    return {
      kind: 'choose',
      prompt: `You need to **${need}**. What is the least that you can log?`,
      key,
      options: Object.entries(LOGS).map(([id, { text }], i) => ({
        id,
        text,
        feedback:
          id === key
            ? why
            : i > order.indexOf(key)
              ? 'That holds more about people than the job needs.'
              : 'That cannot answer the question.',
      })),
      hints: [
        'Does the answer depend on what was said, on whether two things were the same, on each request’s size and timing, or only on totals?',
      ],
      solution: `**${least}.** ${why} Every prompt and answer in the ordinary application logs is more than any of these jobs needs.`,
    };
  },
} satisfies Exercise;
