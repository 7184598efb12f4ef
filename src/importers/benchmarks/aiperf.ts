// NVIDIA's AIPerf, and GenAI-Perf before it.
import { extent } from 'd3-array';
import * as v from 'valibot';
import { formatCount } from '#text/format.ts';
import { InputError, quote } from '#text/input-error.ts';
import { expectShape, isObject, type JsonObject } from '../json.ts';
import {
  type Benchmark,
  type BenchmarkRun,
  figuresFrom,
  figuresOf,
  lengthsOf,
  numberOrNull,
  runOf,
  settingIn,
} from './benchmark.ts';

const MS_PER_UNIT: Record<string, number> = { ns: 1e-6, us: 1e-3, ms: 1, s: 1000, sec: 1000 };

export const benchmarkOf = (tool: string, runs: BenchmarkRun[], ...notes: string[]): Benchmark => ({
  kind: 'benchmark',
  tool,
  runs,
  notes: [
    `${tool}’s “inter token latency” is each request’s mean gap, so it is shown as TPOT. Single gaps are its “inter chunk latency”, where it has one.`,
    ...notes,
  ],
});

/** From metrics named as in the JSON export, each with a unit and its statistics. */
export function runFrom(metrics: JsonObject, { concurrency, rate, type }: JsonObject): BenchmarkRun {
  const metric = (...names: string[]) => names.map((name) => metrics[name]).find(isObject) ?? {};
  const mean = (...names: string[]) => numberOrNull(metric(...names).avg);
  const figures = (...names: string[]) =>
    figuresFrom(
      (statistic) => metric(...names)[statistic === 'mean' ? 'avg' : statistic],
      MS_PER_UNIT[String(metric(...names).unit)] ?? NaN,
    );
  const lengths = [metric('input_sequence_length'), metric('output_sequence_length')].filter(
    ({ min, max }) => numberOrNull(min) !== null && numberOrNull(max) !== null,
  );
  const run = runOf({
    completed: mean('request_count', 'num_prompts'),
    failed: mean('error_request_count'),
    requestsPerSecond: mean('request_throughput'),
    concurrency: settingIn(concurrency),
    offeredRate: settingIn(rate),
    arrivals:
      type === 'fixed_schedule'
        ? 'trace'
        : settingIn(rate)
          ? type === 'poisson'
            ? 'poisson'
            : 'even'
          : null,
    meanPromptTokens: mean('input_sequence_length', 'isl'),
    meanOutputTokens: mean('output_sequence_length'),
    hasEqualLengths: lengths.length > 0 ? lengths.some(({ min, max }) => min === max) : null,
    ttftMs: figures('ttft', 'time_to_first_token'),
    tpotMs: figures('inter_token_latency'),
    itlMs: figures('inter_chunk_latency'),
    e2eMs: figures('request_latency'),
  });
  const latencies = [run.ttftMs, run.tpotMs, run.e2eMs].flatMap((each) => Object.values(each ?? {}));
  if (latencies.length === 0 || latencies.some(Number.isNaN))
    throw new InputError(
      'This looks like AIPerf’s or GenAI-Perf’s output, but it has no latency that is a number with a known unit.',
    );
  return run;
}

const objectIn = (value: unknown) => (isObject(value) ? value : {});

/** The loads that a summary's figures cover, each with a concurrency, a rate and a type of arrival. */
function loadsIn(config: JsonObject): JsonObject[] {
  if (Array.isArray(config.phases))
    return config.phases
      .map(objectIn)
      .filter((phase) => !phase.exclude_from_results && (phase.kind ?? phase.name) !== 'warmup');
  // Earlier AIPerf, and then GenAI-Perf's two layouts.
  const load = objectIn(config.loadgen ?? objectIn(config.perf_analyzer).stimulus ?? config);
  return [{ concurrency: load.concurrency, rate: load.request_rate, type: load.request_rate_mode }];
}

export function readAiperfSummary(files: JsonObject[]): Benchmark {
  const loads = files.map((file) => loadsIn(objectIn(file.input_config)));
  const runs = files.map((file, i) =>
    runFrom(objectIn(file.records ?? file), loads[i].length === 1 ? loads[i][0] : {}),
  );
  const isGenaiPerf = 'perf_analyzer' in objectIn(files[0].input_config);
  const notes = loads.some(({ length }) => length > 1)
    ? ['Its figures pool several phases, so it has no one load.']
    : [];
  return benchmarkOf(isGenaiPerf ? 'GenAI-Perf' : 'AIPerf', runs, ...notes);
}

const measured = v.optional(
  v.object({ value: v.union([v.number(), v.array(v.number())]), unit: v.string() }),
);
const record = v.object({
  metadata: v.object({
    benchmark_phase: v.nullish(v.string()),
    credit_phase: v.nullish(v.string()),
    request_start_ns: v.nullish(v.number()),
    timestamp_ns: v.nullish(v.number()),
  }),
  error: v.nullish(v.unknown()),
  metrics: v.object({
    ttft: measured,
    time_to_first_token: measured,
    inter_token_latency: measured,
    inter_chunk_latency: measured,
    request_latency: measured,
    input_sequence_length: measured,
    output_sequence_length: measured,
  }),
});

type Request = v.InferOutput<typeof record>;

/** A metric's values in one record, in milliseconds or tokens. */
function valuesIn({ metrics }: Request, name: keyof Request['metrics']): number[] {
  if (!metrics[name]) return [];
  const { value, unit } = metrics[name];
  const scale = name.endsWith('length') ? 1 : MS_PER_UNIT[unit];
  if (typeof scale !== 'number')
    throw new InputError(`AIPerf’s ${name} has the unknown unit ${quote(unit)}.`);
  return [value].flat().map((each) => each * scale);
}

/** From the first request's start to the last one's end. */
function spanMsOf(requests: Request[]): number | null {
  const [fromMs, toMs] = extent(
    requests.flatMap((request) => {
      const startNs = request.metadata.request_start_ns ?? request.metadata.timestamp_ns;
      const [latencyMs] = valuesIn(request, 'request_latency');
      return startNs && latencyMs ? [startNs / 1e6, startNs / 1e6 + latencyMs] : [];
    }),
  );
  return fromMs === undefined ? null : toMs - fromMs;
}

export function readAiperfRecords(records: JsonObject[]): Benchmark {
  const profiled = expectShape(v.array(record), records, 'AIPerf’s records').filter(
    ({ metadata }) => (metadata.benchmark_phase ?? metadata.credit_phase) !== 'warmup',
  );
  const good = profiled.filter(({ error }) => !error);
  if (good.length === 0)
    throw new InputError(
      'Every one of these AIPerf records failed or was a warm-up, so there is no latency to show.',
    );
  const all = (...names: (keyof Request['metrics'])[]) =>
    good.flatMap((request) => names.flatMap((name) => valuesIn(request, name)));
  const spanMs = spanMsOf(good);
  const run = runOf({
    completed: good.length,
    failed: profiled.length - good.length,
    requestsPerSecond: spanMs ? (1000 * good.length) / spanMs : null,
    ...lengthsOf(all('input_sequence_length'), all('output_sequence_length')),
    ttftMs: figuresOf(all('ttft', 'time_to_first_token')),
    tpotMs: figuresOf(all('inter_token_latency')),
    itlMs: figuresOf(all('inter_chunk_latency')),
    e2eMs: figuresOf(all('request_latency')),
  });
  const warmUps = records.length - profiled.length;
  const notes =
    warmUps > 0
      ? [`It leaves out ${formatCount(warmUps, 'warm-up request')}, as AIPerf’s summary does.`]
      : [];
  return benchmarkOf('AIPerf', [run], ...notes);
}
