import type { Exercise } from '#grading/exercise.ts';

const LOGS = {
  counts: 'Times and token counts for every request, and no text',
  hashes: 'A keyed hash of each prompt’s opening tokens, and no text',
  sample: 'A small, redacted sample of text that expires, open to named people',
  everything: 'Every prompt and answer, in the ordinary application logs',
};

const NEEDS: [need: string, log: keyof typeof LOGS, why: string][] = [
  [
    'replay last Monday’s traffic against a new GPU',
    'counts',
    'A server’s speed depends on when requests come and how long they are.',
  ],
  ['find out whether long prompts caused Tuesday’s stalls', 'counts', 'Lengths and times answer that.'],
  [
    'estimate how many prompts share a prefix',
    'hashes',
    'Equal hashes show equal openings without revealing them.',
  ],
  [
    'check whether int4 has made the answers worse',
    'sample',
    'Quality can be judged only from text, and a sample is enough.',
  ],
];

export default {
  title: 'Keep the least that will do',
  revision: 1,
  rubric: ['tradeoffs'],
  variant(dice) {
    const [need, key, why] = dice.pick(NEEDS);
    const order = Object.keys(LOGS);
    return {
      kind: 'choose',
      prompt: `You need to **${need}**. What is the least that you can log?`,
      key,
      options: Object.entries(LOGS).map(([id, text], i) => ({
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
        'Does the answer depend on what was said, on whether two things were the same, or only on how much?',
      ],
      solution: `**${LOGS[key]}.** ${why}`,
    };
  },
} satisfies Exercise;
