import { parseScenario, type Scenario } from '#engine/scenario.ts';
import { InputError } from '#text/input-error.ts';
import { readAiperfRecords, readAiperfSummary } from './benchmarks/aiperf.ts';
import { readAiperfTables } from './benchmarks/aiperf-tables.ts';
import { BANNER, readBenchServe, readConsoleTables } from './benchmarks/bench-serve.ts';
import type { Benchmark } from './benchmarks/benchmark.ts';
import { readGuidellm } from './benchmarks/guidellm.ts';
import { readRequestTimings } from './benchmarks/request-timings.ts';
import { isObject, recordsIn } from './json.ts';
import { isModelConfig, type ModelConfig, readModelConfig } from './models/model-config.ts';
import { readText } from './read-text.ts';
import { isExposition } from './scrapes/exposition.ts';
import { readScrape, type Scrape } from './scrapes/scrape.ts';
import { readTraceCsv } from './trace-csv.ts';
import { readTraceRecords } from './trace-jsonl.ts';
import { ColumnsError, type ReadOptions, type Trace } from './trace-table.ts';
import { unreadFormatIn } from './unread-formats.ts';

export type Imported = Trace | Benchmark | Scrape | ModelConfig | { kind: 'scenario'; scenarios: Scenario[] };

/** How much of a file is searched for signs of its format. */
const TOP_CHARACTERS = 1e6;
// eslint-disable-next-line no-control-regex
const COLOUR_CODE = /\x1b\[[\d;]*[a-zA-Z]/g;

/** Text from a terminal may have colour codes in it, and text from a chat a code fence round it. */
function asWritten(pasted: string): string {
  const text = pasted.includes('\x1b') ? pasted.replace(COLOUR_CODE, '') : pasted;
  return text.trimStart().startsWith('```') ? text.replace(/^```.*$/gm, '') : text;
}

function readScenarios(records: unknown[], { leniency }: ReadOptions): Imported {
  const scenarios = records.map((record, i) => {
    try {
      return parseScenario(record, leniency);
    } catch (error) {
      const which = records.length > 1 ? `In scenario ${i + 1}` : 'In this scenario';
      throw error instanceof InputError ? new InputError(`${which}, ${error.message}.`) : error;
    }
  });
  return { kind: 'scenario', scenarios };
}

function readJson(text: string, options: ReadOptions): Imported {
  const lines = recordsIn(text);
  const records = lines.map(({ record }) => record);
  const [first] = records;
  const has = (...keys: string[]) => keys.some((key) => key in first);
  const hasKind = (part: unknown) => isObject(part) && 'kind' in part;
  if (options.columns) return readTraceRecords(lines, options);
  if ((has('traffic') && has('server')) || hasKind(first.traffic) || hasKind(first.server))
    return readScenarios(records, options);
  if (has('benchmarks')) return readGuidellm(first);
  if (has('mean_ttft_ms', 'total_input_tokens')) return readBenchServe(records);
  if (has('input_config') || isObject(first.records) || (isObject(first.request_latency) && !has('metadata')))
    return readAiperfSummary(records);
  if (has('metrics') && has('metadata')) return readAiperfRecords(records);
  if (has('first_token_ts')) return readRequestTimings(records);
  if (records.length === 1 && isModelConfig(first)) return readModelConfig(first);
  return readTraceRecords(lines, options);
}

/** Tells what a file is from what it holds, and keeps only its numbers. Throws an InputError. */
export async function readFile(file: Blob, options: ReadOptions = {}): Promise<Imported> {
  const text = asWritten(await readText(file));
  const top = text.trimStart().slice(0, TOP_CHARACTERS);
  if (BANNER.test(top)) return readConsoleTables(text);
  try {
    // JSON under a comment is still refused as JSON, so that the message names the comment.
    if (/^((\/\/|#).*\n)?(\{|\[\s*[{[\]])/.test(top)) return readJson(text, options);
    if (isExposition(top)) return readScrape(text);
    return (!options.columns && readAiperfTables(text)) || readTraceCsv(text, options);
  } catch (error) {
    const isLog = error instanceof ColumnsError && error.columns.prompt && error.columns.output;
    const refusal = error instanceof InputError && !isLog && !options.columns && unreadFormatIn(top);
    throw refusal ? new InputError(refusal) : error;
  }
}
