import { meanInFlight } from '#engine/napkin/queueing.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure } from '#text/format.ts';

export default {
  title: 'Count the open connections',
  revision: 1,
  rubric: ['correctness'],
  variant(dice) {
    const rate = dice.pick([12, 20, 30, 45]);
    const waitSeconds = dice.pick([0.4, 0.6, 0.9]);
    const serviceSeconds = dice.pick([1.5, 2, 2.5]);
    const totalSeconds = waitSeconds + serviceSeconds;
    const inFlight = meanInFlight(rate, totalSeconds * 1000);
    return {
      kind: 'estimate',
      prompt: `A service takes a steady **${rate} QPS**. On average a request waits **${waitSeconds} s** for a slot and then holds it for **${serviceSeconds} s**. Each request keeps a connection open from arrival until its answer ends. How many are open, on average?`,
      unit: 'requests',
      value: inFlight,
      tolerance: 0.05,
      mistakes: [
        {
          value: rate * serviceSeconds,
          feedback: 'That counts the busy slots. A request that is waiting holds its connection too.',
        },
        {
          value: rate * waitSeconds,
          feedback: 'That is the length of the line. Requests in a slot are still connected.',
        },
        {
          value: rate / totalSeconds,
          feedback:
            'You divided by the time. The longer each one stays, the more are inside at once: multiply.',
        },
      ],
      hints: [
        'Little’s law works for any box you draw. Draw this one round everything that holds a connection.',
        `Each request spends ${waitSeconds} + ${serviceSeconds} seconds in that box, and ${rate} enter every second.`,
      ],
      solution: `In flight = rate × time inside = ${rate} × (${waitSeconds} + ${serviceSeconds}) = **${formatFigure(inFlight)}**. Of those, ${formatFigure(rate * serviceSeconds)} are in slots and ${formatFigure(rate * waitSeconds)} are in line.`,
    };
  },
} satisfies Exercise;
