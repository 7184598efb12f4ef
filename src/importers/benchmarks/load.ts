// What kind of load a run was. A rate and a cap may both be set, and only one of them is in charge.
import type { BenchmarkRun } from './benchmark.ts';

/** A cap is in charge once the rate would fill this share of it. */
const NEAR_CAP = 0.9;

/** By Little's law. Null if the file lacks the rate or the latency. */
export function meanInFlight(run: BenchmarkRun, perSecond = run.requestsPerSecond): number | null {
  const { e2eMs, ttftMs, tpotMs, meanOutputTokens } = run;
  const fromPartsMs =
    ttftMs?.mean && tpotMs?.mean && meanOutputTokens && ttftMs.mean + tpotMs.mean * (meanOutputTokens - 1);
  const meanMs = e2eMs?.mean ?? fromPartsMs;
  return perSecond && meanMs ? (perSecond * meanMs) / 1000 : null;
}

/** Null where the file does not give its load. */
export function loopOf(run: BenchmarkRun): 'open' | 'closed' | null {
  const { concurrency, offeredRate, arrivals } = run;
  if (offeredRate === null && arrivals !== 'trace') return concurrency === null ? null : 'closed';
  const inFlight = meanInFlight(run, offeredRate ?? run.requestsPerSecond) ?? 0;
  return concurrency !== null && inFlight >= NEAR_CAP * concurrency ? 'closed' : 'open';
}
