import { botOnGpu } from '#content/bot-scenarios.ts';
import { simulate } from '#engine/simulate.ts';
import { record } from '#engine/telemetry/recording.ts';
import { userPanels } from './user-panels.ts';

const SECONDS = 180;

/** A limit of Infinity cannot reach the page, so this many stands for none. */
export const opening = { limit: 1000, seed: 1 };

export function* frames({ limit, seed }: typeof opening) {
  const scenario = botOnGpu(
    // Arrivals go on past the chart, so that its last requests get no easy ride.
    { rate: 8, seconds: SECONDS + 15, rateChanges: [{ atSeconds: 30, rate: 30 }] },
    { maxSeqs: 64 },
    { seed, clients: { timeoutMs: 10_000 }, fleet: { maxConcurrent: limit < 1000 ? limit : null } },
  );
  yield userPanels(
    record((observers) => simulate(scenario, observers), SECONDS, 5),
    { reach: 35 },
  );
}
