import { BOT } from '#content/bot.ts';
import { botOnSlots, botServiceMs } from '#content/bot-scenarios.ts';
import { capacityPerSecond } from '#engine/napkin/queueing.ts';
import { simulate } from '#engine/simulate.ts';
import { latenciesMs } from '#engine/stats/latencies.ts';
import { percentilesInPlace } from '#engine/stats/percentile.ts';

const UTILISATIONS = [
  0.02, 0.1, 0.2, 0.3, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.83, 0.86, 0.89, 0.91, 0.93, 0.95,
  0.97,
];
const FIRST_REQUESTS = 2000;
const SETTLED_REQUESTS = 50_000;

export const opening = { slots: BOT.slots, arrivals: 'poisson' as 'even' | 'poisson' | 'bursty' };

/** Latency against load: a rough curve at once, then each point again from a long run. */
export function* frames({ slots, arrivals }: typeof opening) {
  const capacity = capacityPerSecond(slots, botServiceMs());
  const pointAt = (utilisation: number, requests: number) => {
    const rate = utilisation * capacity;
    const run = simulate(botOnSlots(slots, { rate, seconds: requests / rate, arrivals, gapCv: 1.5 }));
    const [p50Ms, p99Ms] = percentilesInPlace(latenciesMs(run, 'e2eMs'), [50, 99]).map(Math.round);
    return { utilisation, p50Ms, p99Ms };
  };

  const frameOf = (points: ReturnType<typeof pointAt>[], requests: number) => {
    const over = points.findIndex(({ p99Ms }) => p99Ms > BOT.targetP99Ms);
    const [low, high] = [points[over - 1], points[over]];
    const share = low && high && (BOT.targetP99Ms - low.p99Ms) / (high.p99Ms - low.p99Ms);
    // Null: the target holds at every load tried. Zero: at none.
    const breaksAt =
      over < 0 ? null : over === 0 ? 0 : low.utilisation + share * (high.utilisation - low.utilisation);
    const scenario = botOnSlots(slots, {
      rate: Number((0.8 * capacity).toFixed(2)),
      seconds: 3600,
      arrivals,
      gapCv: 1.5,
    });
    return { scenario, capacity, points, requests, breaksAt };
  };

  const rough = frameOf(
    UTILISATIONS.map((utilisation) => pointAt(utilisation, FIRST_REQUESTS)),
    FIRST_REQUESTS,
  );
  const settled = [];
  for (const utilisation of UTILISATIONS) {
    // Yielding between points lets a newer request cut in.
    yield rough;
    settled.push(pointAt(utilisation, SETTLED_REQUESTS));
  }
  yield frameOf(settled, SETTLED_REQUESTS);
}
