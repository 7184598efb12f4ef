import type { Exercise } from '#grading/exercise.ts';
import { formatNumber } from '#text/format.ts';

export default {
  title: 'How long must the test be?',
  revision: 1,
  rubric: ['rigour'],
  variant(dice) {
    const [p, share] = dice.pick([
      [99, 0.01],
      [99.9, 0.001],
      [95, 0.05],
    ]);
    const points = dice.pick([30, 50, 100]);
    const rate = dice.pick([2, 4, 5]);
    const requests = points / share;
    return {
      kind: 'estimate',
      prompt: `You will promise a **p${p}**, and want **${points} requests** beyond it before you believe the figure. Production load is **${rate} QPS**, and you test at that load. How long must one run last?`,
      unit: 's',
      value: requests / rate,
      tolerance: 0.05,
      mistakes: [
        { value: requests, feedback: `That is the number of requests. They arrive ${rate} to the second.` },
        {
          value: points / rate,
          feedback: `That sends ${points} requests in all. Only a small share of them lie beyond p${p}.`,
        },
        { value: 1 / share / rate, feedback: 'That leaves a single request beyond the percentile.' },
      ],
      hints: [
        `What share of requests are slower than p${p}?`,
        `One in ${formatNumber(1 / share)}, so you need ${formatNumber(requests)} requests.`,
      ],
      solution: `${points} × ${formatNumber(1 / share)} = ${formatNumber(requests)} requests, which at ${rate} a second takes **${formatNumber(requests / rate)} s**. Sending them faster would test a different load.`,
    };
  },
} satisfies Exercise;
