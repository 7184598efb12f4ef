import { backlogAfter, capacityPerSecond } from '#engine/napkin/queueing.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatNumber } from '#text/format.ts';

export default {
  title: 'The back of the line',
  revision: 1,
  rubric: ['correctness'],
  variant(dice) {
    const [slots, serviceSeconds] = dice.pick([
      [4, 0.8],
      [6, 1.5],
      [4, 0.5],
      [12, 2],
    ]);
    const capacity = capacityPerSecond(slots, serviceSeconds * 1000);
    const rate = capacity * dice.pick([1.4, 1.5, 2.5, 3]);
    const minutes = dice.pick([2, 3, 5, 10]);
    const backlog = backlogAfter(minutes * 60, rate, capacity);
    const waitSeconds = backlog / capacity;
    return {
      kind: 'estimate',
      prompt: `A server has **${slots} slots** and a service time of **${serviceSeconds} s**. Its line is empty when load jumps to **${formatFigure(rate)} QPS**. About how long does a request that arrives **${minutes} minutes** later wait for a slot?`,
      unit: 's',
      value: waitSeconds,
      tolerance: 0.1,
      mistakes: [
        {
          value: backlog,
          feedback: 'That is how many requests are ahead of it. How long does the server take to clear them?',
        },
        {
          value: (rate * minutes * 60) / capacity,
          feedback: 'You put every arrival in the line. The server has been finishing requests all along.',
        },
        {
          value: backlog / rate,
          feedback:
            'You divided the backlog by the load. A line moves as fast as the server works, not as fast as people join it.',
        },
        {
          value: backlog * serviceSeconds,
          feedback: `That clears the line one request at a time. There are ${slots} slots working on it.`,
        },
      ],
      hints: [
        'Find the capacity first. Whatever arrives above it piles up.',
        `Capacity is ${capacity} a second, so the line grows by ${formatFigure(rate - capacity)} every second.`,
        `After ${minutes * 60} s the line holds ${formatNumber(backlog)} requests, and it moves at the capacity.`,
      ],
      solution: `Capacity is ${slots} ÷ ${serviceSeconds} = ${capacity} a second. The backlog is (${formatFigure(rate)} − ${capacity}) × ${minutes * 60} s = ${formatNumber(backlog)} requests. Clearing them takes ${formatNumber(backlog)} ÷ ${capacity} = **${formatNumber(waitSeconds)} s**.`,
    };
  },
} satisfies Exercise;
