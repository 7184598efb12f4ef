import type { Exercise } from '#grading/exercise.ts';

export default {
  title: 'Set the limit',
  revision: 2,
  rubric: ['correctness', 'tradeoffs'],
  variant(dice) {
    const capacity = dice.pick([6, 8, 12, 15, 20, 25, 32, 40]);
    const load = Math.round(capacity * dice.pick([2.2, 2.5, 3]));
    const [timeout, aim] = dice.pick([
      [8, 4],
      [10, 6],
      [15, 9],
      [20, 8],
      [30, 14],
    ]);
    return {
      kind: 'estimate',
      prompt: `A replica finishes **${capacity} requests a second** and is being offered **${load}**. Clients give up after **${timeout} s**, so you want those that you admit to be done in about **${aim} s**. What limit do you put on requests in flight?`,
      unit: 'requests',
      value: capacity * aim,
      tolerance: 0.05,
      mistakes: [
        {
          value: load * aim,
          feedback: 'The line moves at the server’s pace, however many are pressing to join it.',
        },
        {
          value: capacity * timeout,
          feedback:
            'That has the average request finishing just as its client leaves, so about half would not.',
        },
        { value: capacity, feedback: 'That is a rate. A limit is a number of requests at one moment.' },
      ],
      hints: [
        'Under overload the server is always at its limit. Use Little’s law.',
        'Number inside = the rate at which they leave × the time inside.',
      ],
      solution: `${capacity} a second × ${aim} s = **${capacity * aim}**. The offered load does not come into it.`,
    };
  },
} satisfies Exercise;
