// NVIDIA's AIPerf, and GenAI-Perf before it.
import Papa from 'papaparse';
import * as v from 'valibot';
import { InputError } from '#text/input-error.ts';
import { expectShape, isObject, type JsonObject } from '../json.ts';
import { DELIMITERS } from '../trace-csv.ts';
import {
  type Benchmark,
  type BenchmarkRun,
  figuresFrom,
  figuresOf,
  lengthsOf,
  numberOrNull,
  runOf,
} from './benchmark.ts';

const MS_PER_UNIT: Record<string, number> = { ns: 1e-6, us: 1e-3, ms: 1, s: 1000, sec: 1000 };

const benchmarkOf = (tool: string, runs: BenchmarkRun[]): Benchmark => ({
  kind: 'benchmark',
  tool,
  runs,
  notes: [
    `${tool}’s “inter token latency” is each request’s mean gap, so it is shown as TPOT. Single gaps are its “inter chunk latency”, where it has one.`,
  ],
});

/** From metrics named as in the JSON export, each with a unit and its statistics. */
function runFrom(metrics: JsonObject, concurrency: unknown): BenchmarkRun {
  const metric = (...names: string[]) => names.map((name) => metrics[name]).find(isObject) ?? {};
  const mean = (...names: string[]) => numberOrNull(metric(...names).avg);
  const figures = (...names: string[]) =>
    figuresFrom(
      (statistic) => metric(...names)[statistic === 'mean' ? 'avg' : statistic],
      MS_PER_UNIT[String(metric(...names).unit)] ?? NaN,
    );
  const lengths = [metric('input_sequence_length'), metric('output_sequence_length')].filter(
    ({ min }) => typeof min === 'number',
  );
  const run = runOf({
    completed: mean('request_count', 'num_prompts'),
    failed: mean('error_request_count'),
    requestsPerSecond: mean('request_throughput'),
    concurrency: numberOrNull(concurrency),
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
      'This looks like AIPerf’s or GenAI-Perf’s output, but it has no latency with a known unit.',
    );
  return run;
}

export function readAiperfSummary(file: JsonObject): Benchmark {
  const settings =
    isObject(file.input_config) && isObject(file.input_config.loadgen) ? file.input_config.loadgen : {};
  return benchmarkOf('AIPerf', [runFrom(isObject(file.records) ? file.records : file, settings.concurrency)]);
}

const measured = v.optional(
  v.object({ value: v.union([v.number(), v.array(v.number())]), unit: v.string() }),
);
const record = v.object({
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

export function readAiperfRecords(records: JsonObject[]): Benchmark {
  const good = expectShape(v.array(record), records, 'AIPerf’s records').filter(({ error }) => !error);
  const all = (...names: (keyof (typeof good)[number]['metrics'])[]) =>
    good.flatMap(({ metrics }) =>
      names.flatMap((name) =>
        metrics[name]
          ? [metrics[name].value].flat().map((value) => value * (MS_PER_UNIT[metrics[name]!.unit] ?? 1))
          : [],
      ),
    );
  return benchmarkOf('AIPerf', [
    runOf({
      completed: good.length,
      failed: records.length - good.length,
      ...lengthsOf(all('input_sequence_length'), all('output_sequence_length')),
      ttftMs: figuresOf(all('ttft', 'time_to_first_token')),
      tpotMs: figuresOf(all('inter_token_latency')),
      itlMs: figuresOf(all('inter_chunk_latency')),
      e2eMs: figuresOf(all('request_latency')),
    }),
  ]);
}

const STATISTIC_NAME = /^(avg|min|max|p\d+)[. ]+/;

/** "p99 Time To First Token (ms)" is statistic p99 of time_to_first_token, in ms. */
function addCell(
  metrics: Record<string, JsonObject>,
  label: string,
  statistic: string,
  cell: string,
  delimiter: string,
): void {
  const [, name, unit] = /^(.*?)\s*(?:\((.*)\))?$/s.exec(label.replace(STATISTIC_NAME, ''))!;
  const isDecimalComma =
    /,\d{1,2}$/.test(cell) || (delimiter === ';' && cell.lastIndexOf(',') > cell.lastIndexOf('.'));
  const value = Number(
    (isDecimalComma ? cell.replaceAll('.', '').replace(',', '.') : cell.replaceAll(',', '')).replace(
      /\s/g,
      '',
    ) || NaN,
  );
  const key = name.replace(/\W+/g, '_');
  if (
    Number.isNaN(value) &&
    /latency|first_token|sequence_length/.test(key) &&
    cell !== '' &&
    !/^n\/a$/.test(cell)
  )
    throw new InputError(`“${label}” holds something that is not a number.`);
  metrics[key] = { ...metrics[key], unit, [statistic]: value };
}

/** Null if the text is neither tool's CSV. */
export function readAiperfCsv(text: string): Benchmark | null {
  if (text.length > 5e6 || !/time[ _]to[ _]first[ _]token|request[ _]latency/i.test(text)) return null;
  for (const delimiter of DELIMITERS) {
    const rows = Papa.parse<string[]>(text, { delimiter }).data.map((cells) =>
      cells.map((cell) => cell.trim().toLowerCase().replaceAll('_', ' ')),
    );
    const isHeader = (cells: string[]) =>
      cells.length > 1 && (cells.includes('metric') || cells.includes('config name'));
    const tables = new Map<string, Record<string, JsonObject>>();
    const first = rows.find(isHeader);
    if (!first) continue;
    let header: string[] = [];
    for (const cells of rows) {
      if (isHeader(cells)) header = cells;
      const label = cells[Math.max(header.indexOf('metric'), header.indexOf('config name'))];
      if (cells === header || !label || label.startsWith('#') || cells.filter(Boolean).length < 2) continue;
      const run = header.includes('metric') ? '' : label;
      const metrics = tables.get(run) ?? tables.set(run, Object.create(null)).get(run)!;
      header.forEach((column, i) => {
        if (column === 'metric' || column === 'config name') return;
        if (run)
          addCell(metrics, column, STATISTIC_NAME.exec(column)?.[1] ?? 'avg', cells[i] ?? '', delimiter);
        else if (column === 'value' || STATISTIC_NAME.test(`${column} `))
          addCell(metrics, label, column === 'value' ? 'avg' : column, cells[i] ?? '', delimiter);
      });
    }
    if (tables.size === 0) throw new InputError('The table has a header and no rows.');
    return benchmarkOf(
      first.includes('metric') ? 'AIPerf' : 'GenAI-Perf',
      [...tables.values()].map((metrics) => runFrom(metrics, metrics.concurrency?.avg)),
    );
  }
  return null;
}
