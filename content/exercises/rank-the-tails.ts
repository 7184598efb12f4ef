import { capacityPerSecond } from '#engine/napkin/queueing.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatMs, formatPercent } from '#text/format.ts';
import { botOnSlots, botServiceMs } from '../bot-scenarios.ts';

export default {
  title: 'Rank the tails',
  revision: 1,
  rubric: ['correctness', 'tradeoffs'],
  variant(dice) {
    const busy = dice.pick([0.75, 0.8, 0.85]);
    const cases = [
      {
        id: 'even',
        slots: dice.pick([2, 3, 4]),
        utilisation: dice.pick([0.9, 0.95]),
        why: 'Evenly spaced requests below capacity always find a free slot, so nobody waits.',
      },
      {
        id: 'pool',
        slots: dice.pick([16, 24]),
        utilisation: busy,
        why: 'In a large pool some slot is always about to come free, so a clump clears quickly.',
      },
      {
        id: 'small',
        slots: dice.pick([1, 2]),
        utilisation: busy,
        why: 'A small server has little spare capacity with which to work off a clump.',
      },
      {
        id: 'over',
        slots: dice.pick([12, 16]),
        utilisation: dice.pick([1.05, 1.1]),
        why: 'Past capacity the line grows for the whole hour, whatever the size of the pool.',
      },
    ];
    const seed = dice.seed();
    const items = cases
      .map(({ id, slots, utilisation, why }) => {
        const rate = utilisation * capacityPerSecond(slots, botServiceMs());
        const arrivals = id === 'even' ? 'even' : 'poisson';
        const { p99 } = spreadOf(
          simulate(botOnSlots(slots, { rate, seconds: 3600, arrivals }, seed)),
          'e2eMs',
        );
        const text = `${slots} ${slots === 1 ? 'slot' : 'slots'} at ${formatPercent(utilisation)} utilisation, ${id === 'even' ? 'evenly spaced' : 'random'} arrivals`;
        return { id, text, why, p99 };
      })
      .sort((a, b) => a.p99 - b.p99);
    return {
      kind: 'order',
      prompt: `Four servers run the bot for an hour, at ${botServiceMs()} ms a request. Order them from **lowest p99 to highest**.`,
      items,
      hints: [
        'Utilisation alone does not decide it. One of these has no line at all, and one has a line that never stops growing.',
        'Two run at the same utilisation. On the knee curve, which way did more slots move the knee?',
      ],
      solution: `Simulated p99s, lowest first. ${items.map(({ text, p99 }) => `${text}: **${formatMs(p99)}**.`).join(' ')}`,
    };
  },
} satisfies Exercise;
