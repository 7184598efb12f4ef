import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatNumber } from '#text/format.ts';

export default {
  title: 'Count the goodput',
  revision: 1,
  rubric: ['rigour', 'correctness'],
  variant(dice) {
    const seconds = dice.pick([100, 200]);
    const sent = dice.pick([2000, 2400, 3000]);
    const [errors, lateStart, slowPace, both] = [
      dice.pick([200, 300]),
      dice.pick([500, 600]),
      dice.pick([400, 450]),
      dice.pick([200, 250]),
    ];
    const good = sent - errors - (lateStart + slowPace - both);
    return {
      kind: 'estimate',
      prompt: `A test ran for **${seconds} s**, with one target for TTFT and one for TPOT. What was its goodput?`,
      table: [
        ['Sent', 'Errors', 'Missed TTFT', 'Missed TPOT', 'Of those, missed both'],
        [sent, errors, lateStart, slowPace, both].map((count) => formatNumber(count)),
      ],
      unit: 'requests/s',
      value: good / seconds,
      tolerance: 0.03,
      mistakes: [
        { value: (sent - errors) / seconds, feedback: 'That is throughput: it counts the late ones too.' },
        {
          value: (good + errors) / seconds,
          feedback: 'A request that failed did not meet its targets, however quickly it failed.',
        },
        { value: (good - both) / seconds, feedback: 'You took away those that missed both targets twice.' },
      ],
      hints: [
        'A good request completed, and met both targets.',
        `${lateStart} + ${slowPace} − ${both} requests missed at least one.`,
      ],
      solution: `${formatNumber(sent)} − ${errors} − (${lateStart} + ${slowPace} − ${both}) = ${formatNumber(good)} good requests in ${seconds} s: **${formatFigure(good / seconds)} a second**.`,
    };
  },
} satisfies Exercise;
