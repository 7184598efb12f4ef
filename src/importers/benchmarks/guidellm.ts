import * as v from 'valibot';
import { formatNumber } from '#text/format.ts';
import { expectShape, isObject, type JsonObject } from '../json.ts';
import { type Benchmark, figuresFrom, runOf, settingIn } from './benchmark.ts';

const metric = v.object({
  successful: v.object({
    mean: v.number(),
    median: v.optional(v.number()),
    min: v.number(),
    max: v.number(),
    count: v.number(),
    percentiles: v.record(v.string(), v.number()),
  }),
});
const setting = v.nullish(v.number());
const settings = v.object({
  strategy: v.object({ type_: v.string(), max_concurrency: setting, streams: setting, rate: setting }),
});
const totals = v.object({ successful: v.number(), errored: v.number(), incomplete: setting });
const metrics = {
  requests_per_second: metric,
  request_latency: metric,
  prompt_token_count: metric,
  output_token_count: metric,
  time_to_first_token_ms: metric,
  inter_token_latency_ms: metric,
};
const requests = v.optional(v.object({ successful: v.array(v.unknown()) }));
const current = v.object({
  config: settings,
  metrics: v.object({ request_totals: totals, ...metrics }),
  requests,
});
const of2025 = v.pipe(
  v.object({ args: settings, request_totals: totals, metrics: v.object(metrics), requests }),
  v.transform(({ args, request_totals, metrics, requests }) => ({
    config: args,
    metrics: { request_totals, ...metrics },
    requests,
  })),
);
const report = v.object({
  benchmarks: v.pipe(
    v.array(v.lazy((benchmark) => (isObject(benchmark) && 'request_totals' in benchmark ? of2025 : current))),
    v.minLength(1),
  ),
});

function figures({ successful }: v.InferOutput<typeof metric>, msPerUnit = 1) {
  const { mean, median, max, count, percentiles } = successful;
  const known: Record<string, number | undefined> = { mean, max, p50: median, ...percentiles };
  return count > 0 ? figuresFrom((statistic) => known[statistic], msPerUnit) : null;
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
      const { type_: type, streams, max_concurrency: cap, rate } = strategy;
      return runOf({
        completed: metrics.request_totals.successful,
        failed: metrics.request_totals.errored,
        unfinished: metrics.request_totals.incomplete ?? null,
        requestsPerSecond: metrics.requests_per_second.successful.mean,
        concurrency: type === 'synchronous' ? 1 : settingIn(streams ?? cap),
        offeredRate: settingIn(rate),
        arrivals: rate ? (type === 'poisson' ? 'poisson' : 'even') : null,
        meanPromptTokens: prompts.mean,
        meanOutputTokens: outputs.mean,
        hasEqualLengths: prompts.min === prompts.max || outputs.min === outputs.max,
        ttftMs: figures(metrics.time_to_first_token_ms),
        tpotMs: figures(metrics.inter_token_latency_ms),
        e2eMs: figures(metrics.request_latency, 1000),
      });
    }),
    notes: [
      'GuideLLM’s “inter token latency” is each request’s mean gap, so it is shown as TPOT, though GuideLLM weights each request by its tokens. Its own TPOT includes the first token and is left out. It records no single gaps, and its percentiles are nearest-rank.',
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
