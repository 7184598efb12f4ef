import { backlogAfter } from '#engine/napkin/queueing.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatNumber } from '#text/format.ts';

export default {
  title: 'Before help arrives',
  revision: 1,
  rubric: ['correctness'],
  variant(dice) {
    const [replicas, each] = [dice.pick([2, 3, 4]), dice.pick([10, 15])];
    const load = replicas * each + dice.pick([12, 16, 24]);
    const [noticeSeconds, startSeconds] = [dice.pick([30, 45]), dice.pick([90, 120, 150])];
    const seconds = noticeSeconds + startSeconds;
    const capacity = replicas * each;
    return {
      kind: 'estimate',
      prompt: `**${replicas} replicas** can each finish **${each} requests a second**. Load jumps to **${load}**. The autoscaler takes **${noticeSeconds} s** to notice, and new replicas take **${startSeconds} s** to start. How many requests are waiting when they do?`,
      unit: 'requests',
      value: backlogAfter(seconds, load, capacity),
      tolerance: 0.05,
      mistakes: [
        {
          value: backlogAfter(startSeconds, load, capacity),
          feedback: 'The line was growing before the autoscaler noticed, too.',
        },
        { value: load * seconds, feedback: 'The old replicas have been working all along.' },
        {
          value: backlogAfter(seconds, load, each),
          feedback: `There are ${replicas} replicas at work, not one.`,
        },
      ],
      hints: ['Only the excess piles up.', `${load - capacity} a second, for ${seconds} s.`],
      solution: `(${load} − ${capacity}) × ${seconds} s = **${formatNumber(backlogAfter(seconds, load, capacity))}**. The new replicas must clear those as well as carry the load.`,
    };
  },
} satisfies Exercise;
