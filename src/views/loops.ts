import { range } from 'd3-array';
import { scenarioOf } from '#content/scenario-of.ts';
import type { TraceRow } from '#engine/traffic/schema.ts';
import { simulate } from '#engine/simulate.ts';
import { percentile } from '#engine/stats/percentile.ts';

const REQUESTS = 8;

export const opening = { inFlight: 1, apartMs: 100 };

/** A client that allows only so many in flight holds the rest back, and starts its stopwatch late. */
export function* frames({ inFlight, apartMs }: typeof opening) {
  // These lengths make 500 ms of service.
  const requests = range(REQUESTS).map((i): TraceRow => [i * apartMs, 1000, 998]);
  const scenario = scenarioOf({
    traffic: { kind: 'trace', requests },
    server: { kind: 'slots', slots: 1, paramsB: 1 },
  });
  const { arrivalMs, startMs, finishMs } = simulate(scenario).requests;
  const rows = range(REQUESTS).map((i) => ({
    dueMs: arrivalMs[i],
    sentMs: Math.max(arrivalMs[i], finishMs[i - inFlight] ?? 0),
    startMs: startMs[i],
    finishMs: finishMs[i],
  }));
  const p99From = (from: 'dueMs' | 'sentMs') =>
    percentile(
      rows.map((row) => row.finishMs - row[from]),
      99,
    );
  yield { scenario, rows, trueP99Ms: p99From('dueMs'), reportedP99Ms: p99From('sentMs') };
}
