import { deviation, mean, pairs } from 'd3-array';
import { MAX_SECONDS } from '../limits.ts';
import { percentilesInPlace } from '../stats/percentile.ts';
import type { TraceRow, TrafficInput } from './schema.ts';

export const FITTED_NOTE = 'This traffic began as a fit to a trace. It is not the trace itself.';

const PERCENTILES = [0, 1, 5, 10, 25, 50, 75, 90, 95, 99, 99.9, 100];

/** A trace's two lengths, each as a table of percentiles. */
export function fittedLengths(rows: TraceRow[]) {
  const [promptTokens, outputTokens] = ([1, 2] as const).map((column) => ({
    kind: 'percentiles' as const,
    points: percentilesInPlace(
      new Float64Array(rows.length).map((_, i) => rows[i][column]),
      PERCENTILES,
    ).map((tokens, i): [number, number] => [PERCENTILES[i], Math.round(tokens)]),
  }));
  return { promptTokens, outputTokens };
}

/** Open traffic with a trace's lengths, mean rate and burstiness. It loses their order, and any shared prefixes. */
export function fittedTraffic(rows: TraceRow[]): Extract<TrafficInput, { kind: 'open' }> {
  const gapsMs = pairs(
    rows.map((row) => row[0]).sort((a, b) => a - b),
    (a, b) => b - a,
  );
  const rate = Number((1000 / (mean(gapsMs) || 1000)).toPrecision(3));
  const gapCv = Math.min(15, Number(((deviation(gapsMs) ?? 0) / (mean(gapsMs) || 1)).toFixed(1)));
  return {
    kind: 'open',
    rate,
    seconds: Math.min(MAX_SECONDS, Math.ceil(Math.min(Math.max(rows.length, 2000), 20_000) / rate)),
    ...fittedLengths(rows),
    ...(gapCv > 1.2 && { arrivals: 'bursty', gapCv }),
  };
}
