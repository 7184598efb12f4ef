import { nameOf } from '#engine/telemetry/names.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatNumber } from '#text/format.ts';

export default {
  title: 'Queue or inference?',
  revision: 2,
  rubric: ['correctness'],
  variant(dice) {
    const [queueBefore, inferenceBefore] = [dice.pick([400, 650]), dice.pick([21_000, 34_000])];
    const [queue, inference] = [
      dice.pick([400, 600, 900, 1300, 1800, 2700, 4200]),
      dice.pick([900, 1200, 1500, 2000, 2500]),
    ];
    const share = (waited: number, worked: number) => (100 * waited) / (waited + worked);
    const row = (signal: 'queue' | 'inference', before: number, rise: number) => [
      `${nameOf('tgi', signal)}_sum`.replaceAll('_', '_\u200b'),
      formatNumber(before),
      formatNumber(before + rise),
    ];
    return {
      kind: 'estimate',
      prompt:
        'Complaints began about five minutes ago. For the requests that finished since then, what share of their time was spent in the queue?',
      table: [
        ['Series', 'Five minutes ago', 'Now'],
        row('queue', queueBefore, queue),
        row('inference', inferenceBefore, inference),
      ],
      unit: '%',
      value: share(queue, inference),
      tolerance: 0.03,
      mistakes: [
        {
          value: share(queueBefore + queue, inferenceBefore + inference),
          feedback: 'That is since the server started. Hours of good service hide the last five minutes.',
        },
        { value: share(inference, queue), feedback: 'That is the share spent in inference.' },
        {
          value: (100 * queue) / inference,
          feedback: 'That compares the queue with inference. Compare it with the two together.',
        },
      ],
      hints: [
        'These are counters, so only their rise means anything.',
        `The queue rose by ${formatNumber(queue)} s and inference by ${formatNumber(inference)} s.`,
      ],
      solution: `${formatNumber(queue)} ÷ (${formatNumber(queue)} + ${formatNumber(inference)}) = **${formatNumber(share(queue, inference), 1)}%**. Tuning the model would address only the rest.`,
    };
  },
} satisfies Exercise;
