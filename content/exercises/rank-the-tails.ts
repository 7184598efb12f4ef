import { capacityPerSecond } from '#engine/napkin/queueing.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatMs, formatPercent } from '#text/format.ts';
import { botOnSlots, botServiceMs } from '../bot-scenarios.ts';

export default {
  title: 'Rank the tails',
  revision: 2,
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
        id: 'light',
        slots: 1,
        utilisation: dice.pick([0.3, 0.35, 0.4]),
        why: 'With one slot, anyone who finds it taken waits for a whole request or two, however quiet it is.',
      },
      {
        id: 'small',
        slots: 1,
        utilisation: busy,
        why: 'A busy small server has little spare capacity with which to work off a clump.',
      },
      {
        id: 'over',
        slots: dice.pick([12, 16]),
        utilisation: dice.pick([1.05, 1.1]),
        why: 'Past capacity the line grows for the whole hour, whatever the size of the pool.',
      },
      {
        id: 'far-over',
        slots: dice.pick([2, 3, 4]),
        utilisation: dice.pick([1.3, 1.4]),
        why: 'Past capacity, the wait grows with the share of the load that is in excess.',
      },
    ];
    const seed = dice.seed();
    const items = dice
      .shuffle(cases)
      .slice(0, 4)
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
        'Utilisation alone does not decide it. Does any have no line at all? Has any a line that never stops growing?',
        'For the rest, recall the knee curve. Which way did more slots move the knee, and how far?',
      ],
      solution: `Simulated p99s, lowest first. ${items.map(({ text, p99 }) => `${text}: **${formatMs(p99)}**.`).join(' ')}`,
    };
  },
} satisfies Exercise;
