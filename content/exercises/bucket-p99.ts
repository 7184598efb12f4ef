import { histogramQuantile } from '#engine/telemetry/promql.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatNumber } from '#text/format.ts';

const EDGES = [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20];

export default {
  title: 'Be Prometheus',
  revision: 2,
  rubric: ['correctness', 'rigour'],
  variant(dice) {
    const first = dice.pick([0, 1, 2, 3, 4, 5]);
    const edges = EDGES.slice(first, first + 4);
    const [, low, high] = edges;
    const [below, above] = [dice.pick([940, 960, 970, 985]), dice.pick([995, 998, 1000])];
    const counts = [dice.pick([700, 820]), below, above, 1000, 1000];
    const seconds = histogramQuantile(0.99, edges, counts);
    return {
      kind: 'estimate',
      prompt:
        'These are TTFT buckets, each counting the requests at or under its edge. What p99 will the dashboard show?',
      table: [
        ['Edge', 'Requests'],
        ...counts.map((count, i) => [edges[i] ? `${edges[i]} s` : '+Inf', formatNumber(count)]),
      ],
      unit: 's',
      value: seconds,
      tolerance: 0.02,
      mistakes: [
        {
          value: high,
          feedback: 'That is the top of the bucket. Prometheus stops part of the way through it.',
        },
        {
          value: (low + high) / 2,
          feedback: 'That is the middle of the bucket. How far through its requests is the 990th?',
        },
        { value: seconds - low, feedback: 'That is the distance into the bucket. Add its lower edge.' },
      ],
      hints: [
        'Which bucket holds the 990th request?',
        `It holds ${above - below}, and you want the ${990 - below}th of them.`,
      ],
      solution: `${low} + ${formatFigure(high - low)} × ${990 - below} ÷ ${above - below} = **${formatFigure(seconds)} s**. The truth could be anywhere from ${low} to ${high} s.`,
    };
  },
} satisfies Exercise;
