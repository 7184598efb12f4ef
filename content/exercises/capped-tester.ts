import type { Exercise } from '#grading/exercise.ts';
import { formatNumber } from '#text/format.ts';

export default {
  title: 'What the tester left out',
  revision: 1,
  rubric: ['rigour', 'correctness'],
  variant(dice) {
    const count = dice.pick([6, 10, 12]);
    const serviceMs = dice.pick([400, 600, 800]);
    const apartMs = dice.pick([150, 200, 250]);
    const dueMs = (count - 1) * apartMs;
    const trueMs = count * serviceMs - dueMs;
    return {
      kind: 'estimate',
      prompt: `A test plans **${count} requests, ${apartMs} ms apart**, against one slot that takes **${serviceMs} ms** for each. The tool allows one request in flight, and reports a worst latency of ${serviceMs} ms. Had each request been a customer arriving on time, what would the worst latency be?`,
      unit: 'ms',
      value: trueMs,
      tolerance: 0.02,
      mistakes: [
        { value: serviceMs, feedback: 'That is what the tool saw. It did not time the wait inside itself.' },
        {
          value: count * serviceMs,
          feedback: 'That is when the last one finishes. It did not arrive at time zero.',
        },
        { value: trueMs - serviceMs, feedback: 'That is its wait. Add its own service.' },
      ],
      hints: [
        'The slot is never idle. When does the last request finish, and when was it due?',
        `It finishes at ${count} × ${serviceMs} ms, and was due after ${count - 1} gaps.`,
      ],
      solution: `The last finishes at ${formatNumber(count * serviceMs)} ms and was due at ${formatNumber(dueMs)} ms, so it took **${formatNumber(trueMs)} ms**.`,
    };
  },
} satisfies Exercise;
