import { mean } from 'd3-array';
import { percentile } from '#engine/stats/percentile.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatNumber } from '#text/format.ts';
import { steps } from '../dealing.ts';

export default {
  title: 'Between two ranks',
  revision: 2,
  rubric: ['correctness'],
  variant(dice) {
    const [second, slowest] = [dice.pick([1200, 1400, 1600]), dice.pick(steps(3000, 9000, 500))];
    const values = [800, 820, 850, 900, dice.pick([950, 1000, 1100]), second, slowest];
    const p = dice.pick([90, 95]);
    const rank = (p / 100) * 6;
    const value = percentile(values, p);
    return {
      kind: 'estimate',
      prompt: `Seven requests took **${dice.shuffle(values).join(', ')} ms**. Interpolating between ranks, what is their **p${p}**?`,
      unit: 'ms',
      value,
      tolerance: 0.02,
      mistakes: [
        {
          value: slowest,
          feedback:
            'That is the nearest rank, which some tools do report. Interpolation stops part of the way there.',
        },
        {
          value: (slowest * p) / 100,
          feedback: `That is ${p}% of the slowest time. A percentile counts requests, not milliseconds.`,
        },
        { value: mean(values)!, feedback: 'That is the mean.' },
        { value: second, feedback: 'That is the rank below. Go on, part of the way to the next.' },
      ],
      hints: [
        'Sort them, and number them from 0 to 6.',
        `The rank is ${p}% of 6, which is ${formatNumber(rank, 1)}.`,
      ],
      solution: `The rank is ${p / 100} × 6 = ${formatNumber(rank, 1)}, which lies ${formatNumber(rank - 5, 1)} of the way from ${second} to ${slowest}: **${formatNumber(value)} ms**. No request took that long, and one request decides it.`,
    };
  },
} satisfies Exercise;
