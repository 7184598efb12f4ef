import { sum } from 'd3-array';
import type { Exercise } from '#grading/exercise.ts';
import { formatNumber } from '#text/format.ts';
import { steps } from '../dealing.ts';

export default {
  title: 'The cost of waiting for one',
  revision: 2,
  rubric: ['correctness'],
  variant(dice) {
    const longest = dice.pick([400, 500, 600, 800, 1000]);
    const typicalPercent = dice.pick(steps(15, 85, 5));
    const others = [-10, -5, 0, 10].map((more) => (longest * (typicalPercent + more)) / 100);
    const lengths = dice.shuffle([longest, ...others]);
    const used = sum(lengths) / (5 * longest);
    return {
      kind: 'estimate',
      prompt: `A static batch holds five requests, whose answers turn out to be **${lengths.join(', ')} tokens**. Others are waiting. Until the batch ends, what share of the five slots’ steps make no token?`,
      unit: '%',
      value: 100 * (1 - used),
      tolerance: 0.03,
      mistakes: [
        { value: 100 * used, feedback: 'That is the share in use.' },
        {
          value: 100 * (1 - Math.min(...lengths) / longest),
          feedback: 'That is the waste in the shortest request’s slot alone.',
        },
      ],
      hints: [
        'The batch lasts as many steps as its longest answer.',
        `That is 5 × ${longest} chances to make a token.`,
      ],
      solution: `${formatNumber(sum(lengths))} tokens come from ${formatNumber(5 * longest)} chances, so **${formatNumber(100 * (1 - used), 1)}%** are wasted. Continuous batching gives those to the people waiting.`,
    };
  },
} satisfies Exercise;
