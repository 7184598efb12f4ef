import * as v from 'valibot';
import { formatNumber } from '#text/format.ts';
import { expectShape, type JsonObject } from '../json.ts';
import { type Benchmark, figuresFrom, runOf } from './benchmark.ts';

const metric = v.object({
  successful: v.object({
    mean: v.number(),
    min: v.number(),
    max: v.number(),
    count: v.number(),
    percentiles: v.record(v.string(), v.number()),
  }),
});
const report = v.object({
  benchmarks: v.array(
    v.object({
      config: v.object({
        strategy: v.object({
          type_: v.string(),
          max_concurrency: v.nullish(v.number()),
          rate: v.nullish(v.number()),
        }),
      }),
      metrics: v.object({
        request_totals: v.object({ successful: v.number(), errored: v.number() }),
        requests_per_second: metric,
        request_latency: metric,
        prompt_token_count: metric,
        output_token_count: metric,
        time_to_first_token_ms: metric,
        inter_token_latency_ms: metric,
      }),
      requests: v.optional(v.object({ successful: v.array(v.unknown()) })),
    }),
  ),
});

function figures({ successful }: v.InferOutput<typeof metric>, msPerUnit = 1) {
  return successful.count > 0
    ? figuresFrom(
        (statistic) =>
          statistic === 'mean' || statistic === 'max'
            ? successful[statistic]
            : successful.percentiles[statistic],
        msPerUnit,
      )
    : null;
}

export function readGuidellm(file: JsonObject): Benchmark {
  const { benchmarks } = expectShape(report, file, 'a GuideLLM report');
  return {
    kind: 'benchmark',
    tool: 'GuideLLM',
    runs: benchmarks.map(({ config: { strategy }, metrics }) => {
      const [prompts, outputs] = [
        metrics.prompt_token_count.successful,
        metrics.output_token_count.successful,
      ];
      return runOf({
        completed: metrics.request_totals.successful,
        failed: metrics.request_totals.errored,
        requestsPerSecond: metrics.requests_per_second.successful.mean,
        concurrency: strategy.rate ? null : (strategy.max_concurrency ?? null),
        offeredRate: strategy.rate ?? null,
        meanPromptTokens: prompts.mean,
        meanOutputTokens: outputs.mean,
        hasEqualLengths: prompts.min === prompts.max || outputs.min === outputs.max,
        ttftMs: figures(metrics.time_to_first_token_ms),
        tpotMs: figures(metrics.inter_token_latency_ms),
        e2eMs: figures(metrics.request_latency, 1000),
      });
    }),
    notes: [
      'GuideLLM’s “inter token latency” is each request’s mean gap, so it is shown as TPOT. Its own TPOT includes the first token and is left out. It records no single gaps, and its percentiles are nearest-rank.',
      ...benchmarks.flatMap(({ requests, metrics: { request_totals: totals } }, i) =>
        requests && requests.successful.length < totals.successful
          ? [
              `Run ${i + 1} holds ${formatNumber(requests.successful.length)} request records, and its summary covers ${formatNumber(totals.successful)}. These figures are the summary’s.`,
            ]
          : [],
      ),
    ],
  };
}
