import { botOnGpu, lognormal } from '#content/bot-scenarios.ts';
import { simulate } from '#engine/simulate.ts';
import { latenciesMs } from '#engine/stats/latencies.ts';
import { percentile } from '#engine/stats/percentile.ts';
import { histogramOf } from '#engine/telemetry/histograms.ts';
import type { ServerId } from '#engine/telemetry/names.ts';
import { histogramQuantile } from '#engine/telemetry/promql.ts';
import { record } from '#engine/telemetry/recording.ts';

const REQUESTS = 400;

export const opening = { server: 'vllm' as ServerId, timer: 'queue' as 'queue' | 'e2e', rate: 4 };

/** One run, seen through each server's buckets. */
export function* frames({ server, timer, rate }: typeof opening) {
  const scenario = botOnGpu({ rate, seconds: REQUESTS / rate, outputTokens: lognormal(180, 0.2) });
  const recording = record((observers) => simulate(scenario, observers), 3600, 3600);
  const { edges, counts } = histogramOf(recording, server, timer);
  const valuesMs = Array.from(latenciesMs(recording.run, `${timer}Ms`), (ms) => Number(ms.toPrecision(3)));
  yield {
    scenario,
    valuesMs,
    edgesMs: edges.map((edge) => 1000 * edge),
    trueMs: percentile(valuesMs, 99),
    shownMs:
      1000 *
      histogramQuantile(
        0.99,
        edges,
        counts.map((series) => series[1]),
      ),
  };
}
