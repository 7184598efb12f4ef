// `vllm bench serve` and SGLang's `bench_serving`, which began as one script.
import { InputError } from '#text/input-error.ts';
import type { JsonObject } from '../json.ts';
import { type Benchmark, figuresFrom, lengthsOf, numberOrNull, runOf, settingIn } from './benchmark.ts';

export const BANNER = /=[ \t]*Serving Benchmark Result[ \t]*=/i;

/** Null is Python's Infinity, once it has been made JSON. */
const UNLIMITED: unknown[] = ['inf', 'Infinity', null];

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
  const [asked, offeredRate] = [number('num_prompts'), settingIn(result.request_rate)];
  // Older versions do not count failures, and SGLang can take its times from a trace.
  const failed =
    number('failed') ?? (asked !== null && completed !== null ? Math.max(0, asked - completed) : null);
  const arrivals = result.request_rate === 'trace' ? 'trace' : offeredRate === null ? null : 'poisson';
  const run = runOf({
    ...lengthsOf(numbers('input_lens'), numbers('output_lens')),
    completed,
    failed,
    requestsPerSecond: number('request_throughput'),
    concurrency: settingIn(result.max_concurrency),
    offeredRate,
    arrivals,
    meanPromptTokens: perRequest('total_input_tokens'),
    meanOutputTokens: perRequest('total_output_tokens'),
    ttftMs: figures('ttft'),
    tpotMs: figures('tpot'),
    itlMs: figures('itl'),
    e2eMs: figures('e2el', 'e2e_latency'),
  });
  if (!run.ttftMs && !run.e2eMs)
    throw new InputError(
      'This benchmark result has no number for TTFT or total latency. It may have been cut short.',
    );
  // Everything sent at once is a closed loop as wide as the run.
  const isAllAtOnce = UNLIMITED.includes(result.request_rate) && completed !== null;
  return { ...run, concurrency: run.concurrency ?? (isAllAtOnce ? completed + (failed ?? 0) : null) };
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

const LOAD_FIELDS = ['max_concurrency', 'request_rate', 'num_prompts'];
type Field = [key: string, value: number | string];

function fieldsIn(text: string): Field[] {
  return [...text.matchAll(/^([^\n:]{1,80}):([^\n]*)|\bnum_prompts=(\d+)/gm)].map(([, ...found]) => {
    const [label, value, asked] = found.map((part = '') => part.toLowerCase().replace(/\s+/g, ' ').trim());
    if (asked) return ['num_prompts', Number(asked)];
    const key =
      LABELS.find(([pattern]) => pattern.test(label))?.[1] ?? label.replace(/[ ()]+/g, '_').replace(/_$/, '');
    return [
      key,
      ['trace', 'inf'].includes(value)
        ? value
        : Number(value.split(' ')[0].replace(/,(?=\d{3}\b)/g, '') || NaN),
    ];
  });
}

/** The table that either tool prints, turned into the fields of its JSON. */
export function readConsoleTables(text: string): Benchmark {
  const [opening, ...parts] = text.split(BANNER).map(fieldsIn);
  let above = opening;
  const results = parts.map((fields) => {
    // Older vLLM prints a run's load above its banner, which is below the table before it.
    const end = fields.findLastIndex(([key]) => /^(mean|median|p\d+|max)_\w+_ms$/.test(key)) + 1;
    const load = above.filter(([key]) => LOAD_FIELDS.includes(key));
    const result = Object.fromEntries([...load, ...fields.slice(0, end).reverse()]);
    above = fields.slice(end);
    // A vLLM new enough to print these leaves out only a rate that is unlimited.
    const printsItsRate = 'failed' in result || 'peak_concurrent_requests' in result;
    return printsItsRate ? { request_rate: null, ...result } : result;
  });
  return readBenchServe(results);
}
