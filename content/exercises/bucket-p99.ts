import { histogramQuantile } from '#engine/telemetry/promql.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatNumber } from '#text/format.ts';

const EDGES = [0.5, 1, 2.5, 5];

export default {
  title: 'Be Prometheus',
  revision: 1,
  rubric: ['correctness', 'rigour'],
  variant(dice) {
    const [below, above] = [dice.pick([940, 960, 970, 985]), dice.pick([995, 998, 1000])];
    const counts = [dice.pick([700, 820]), below, above, 1000, 1000];
    const seconds = histogramQuantile(0.99, EDGES, counts);
    return {
      kind: 'estimate',
      prompt:
        'These are TTFT buckets, each counting the requests at or under its edge. What p99 will the dashboard show?',
      table: [
        ['Edge', 'Requests'],
        ...counts.map((count, i) => [EDGES[i] ? `${EDGES[i]} s` : '+Inf', formatNumber(count)]),
      ],
      unit: 's',
      value: seconds,
      tolerance: 0.02,
      mistakes: [
        {
          value: 2.5,
          feedback: 'That is the top of the bucket. Prometheus stops part of the way through it.',
        },
        {
          value: 1.75,
          feedback: 'That is the middle of the bucket. How far through its requests is the 990th?',
        },
        { value: seconds - 1, feedback: 'That is the distance into the bucket. Add its lower edge.' },
      ],
      hints: [
        'Which bucket holds the 990th request?',
        `It holds ${above - below}, and you want the ${990 - below}th of them.`,
      ],
      solution: `1 + 1.5 × ${990 - below} ÷ ${above - below} = **${formatFigure(seconds)} s**. The truth could be anywhere from 1 to 2.5 s.`,
    };
  },
} satisfies Exercise;
