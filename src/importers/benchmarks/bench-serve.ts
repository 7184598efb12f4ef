// `vllm bench serve` and SGLang's `bench_serving`, which began as one script.
import { InputError } from '#text/input-error.ts';
import type { JsonObject } from '../json.ts';
import { type Benchmark, figuresFrom, lengthsOf, numberOrNull, runOf } from './benchmark.ts';

export const BANNER = /=+\s*Serving Benchmark Result\s*=+/i;

function runFrom(result: JsonObject) {
  const number = (key: string) => numberOrNull(result[key]);
  const numbers = (key: string) => (Array.isArray(result[key]) ? result[key].map(Number) : []);
  const completed = number('completed');
  const perRequest = (key: string) => (completed && number(key) ? number(key)! / completed : null);
  const figures = (...names: string[]) =>
    figuresFrom((statistic) =>
      names
        .flatMap((name) => [
          result[`${statistic}_${name}_ms`],
          statistic === 'p50' && result[`median_${name}_ms`],
        ])
        .find((value) => numberOrNull(value) !== null),
    );
  const run = runOf({
    ...lengthsOf(numbers('input_lens'), numbers('output_lens')),
    completed,
    failed: number('failed'),
    requestsPerSecond: number('request_throughput'),
    concurrency: number('max_concurrency'),
    offeredRate: number('request_rate'),
    meanPromptTokens: perRequest('total_input_tokens'),
    meanOutputTokens: perRequest('total_output_tokens'),
    ttftMs: figures('ttft'),
    tpotMs: figures('tpot'),
    itlMs: figures('itl'),
    e2eMs: figures('e2el', 'e2e_latency'),
  });
  if (!run.ttftMs && !run.e2eMs)
    throw new InputError('This benchmark result has no TTFT or total latency. It may have been cut short.');
  // Everything sent at once is a closed loop as wide as the run.
  return {
    ...run,
    concurrency: run.concurrency ?? (run.offeredRate === null && 'request_rate' in result ? completed : null),
  };
}

export const readBenchServe = (results: JsonObject[]): Benchmark => ({
  kind: 'benchmark',
  tool: results.some((result) => 'mean_e2e_latency_ms' in result)
    ? 'SGLang bench_serving'
    : 'vllm bench serve',
  runs: results.map(runFrom),
  notes: ['Its ITL is single gaps and its TPOT is each request’s mean gap, as in this course.'],
});

const LABELS: [RegExp, string][] = [
  [/^successful requests/, 'completed'],
  [/^failed requests/, 'failed'],
  [/^max(imum)? request concurrency/, 'max_concurrency'],
  [/^(traffic request rate|request rate configured)/, 'request_rate'],
  [/^total input tokens$/, 'total_input_tokens'],
  [/^total generated tokens$/, 'total_output_tokens'],
  [/^request throughput/, 'request_throughput'],
];

/** The table that either tool prints, turned into the fields of its JSON. */
export const readConsoleTables = (text: string): Benchmark =>
  readBenchServe(
    text
      .split(BANNER)
      .slice(1)
      .map((table) => {
        const fields = [...table.matchAll(/^[^\n:]{1,80}:[^\n]*/gm)].map(([line]) => {
          const [label, value] = line
            .toLowerCase()
            .split(':')
            .map((part) => part.replace(/\s+/g, ' ').trim());
          const key =
            LABELS.find(([pattern]) => pattern.test(label))?.[1] ??
            label.replace(/[ ()]+/g, '_').replace(/_$/, '');
          return [key, parseFloat(value)];
        });
        return Object.fromEntries(fields.reverse());
      }),
  );
