import { capacityPerSecond } from '#engine/napkin/queueing.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatPercent } from '#text/format.ts';

export default {
  title: 'The load test passed',
  revision: 1,
  rubric: ['rigour'],
  variant(dice) {
    const slots = dice.pick([16, 20, 24]);
    const capacity = capacityPerSecond(slots, 800);
    const key = dice.pick(['over', 'unknown']);
    const rate = key === 'over' ? capacity + 0.2 : capacity - 1;
    const isOver = key === 'over';
    const sum = `Capacity is ${slots} ÷ 0.8 = ${capacity} a second, so ${formatFigure(rate)} QPS is ${formatPercent(rate / capacity)} utilisation.`;
    return {
      kind: 'choose',
      prompt: `A colleague sends **${formatFigure(rate)} QPS** of random arrivals at a fresh server for **one minute**. It has **${slots} slots** and a service time of **0.8 s**. The test reports a p99 of 1.8 s against an SLO of 2 s. Production will run at that load all day. What can you conclude?`,
      key,
      options: [
        {
          id: 'passes',
          text: 'It meets the SLO: the test ran at the production load, and p99 came in under the target.',
          feedback:
            'One minute starts with an empty line and may hold no bad clump. It flatters any busy server.',
        },
        {
          id: 'over',
          text: 'It will miss the SLO for certain: the line will keep growing for as long as this load lasts.',
          feedback: isOver
            ? `${sum} The minute ended before the line had grown long.`
            : `${sum} That is close to capacity but under it, so the line keeps emptying.`,
        },
        {
          id: 'unknown',
          text: 'It keeps up with the load, but only longer and repeated runs can show whether it meets the SLO.',
          feedback: isOver
            ? `Check that it keeps up. ${sum}`
            : `${sum} It keeps up, but this near the knee one minute's p99 is mostly luck.`,
        },
        {
          id: 'margin',
          text: 'It has about 10% to spare: p99 is 10% under the target, so it could take 10% more load.',
          feedback:
            'Latency does not rise in proportion to load. Near capacity, 10% more load is the difference between a short line and an endless one.',
        },
      ],
      hints: ['Before you trust the test, work out the capacity and set the load beside it.', sum],
      solution: `${sum} ${isOver ? 'Above 100% there is no steady p99, so **it will miss**, whatever a short test says.' : 'That is stable, but a single minute cannot vouch for the tail: **run it for longer, several times**.'}`,
    };
  },
} satisfies Exercise;
