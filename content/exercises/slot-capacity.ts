import { capacityPerSecond } from '#engine/napkin/queueing.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatNumber } from '#text/format.ts';

export default {
  title: 'How much can it take?',
  revision: 1,
  rubric: ['correctness'],
  variant(dice) {
    const slots = dice.pick([3, 5, 6, 8, 12]);
    const serviceMs = dice.pick([400, 650, 750, 1250, 1400, 1500]);
    const seconds = serviceMs / 1000;
    const capacity = capacityPerSecond(slots, serviceMs);
    return {
      kind: 'estimate',
      prompt: `Another team's server has **${slots} slots**, and each request holds a slot for **${formatNumber(serviceMs)} ms**. What is its capacity?`,
      unit: 'requests/s',
      value: capacity,
      tolerance: 0.05,
      mistakes: [
        {
          value: 1 / seconds,
          feedback: `That is one slot's share. There are ${slots} working side by side.`,
        },
        {
          value: slots * seconds,
          feedback: 'You multiplied by the service time. Slower requests should mean fewer a second: divide.',
        },
        {
          value: slots / serviceMs,
          feedback: 'That is requests per millisecond. Put the service time in seconds first.',
        },
        {
          value: seconds / slots,
          feedback: 'That is the seconds between one finish and the next. Turn it upside down.',
        },
      ],
      hints: [
        'Start with one slot. How many requests does it finish in a second?',
        `One slot finishes 1 ÷ ${seconds} requests a second, and there are ${slots} of them.`,
      ],
      solution: `Capacity is slots ÷ service time: ${slots} ÷ ${seconds} s = **${formatFigure(capacity)} requests a second**.`,
    };
  },
} satisfies Exercise;
