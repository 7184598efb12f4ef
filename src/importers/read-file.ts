import { readAiperfCsv, readAiperfRecords, readAiperfSummary } from './benchmarks/aiperf.ts';
import { BANNER, readBenchServe, readConsoleTables } from './benchmarks/bench-serve.ts';
import type { Benchmark } from './benchmarks/benchmark.ts';
import { readGuidellm } from './benchmarks/guidellm.ts';
import { readRequestTimings } from './benchmarks/request-timings.ts';
import { type JsonObject, recordsIn } from './json.ts';
import { type ModelConfig, readModelConfig, textConfigOf } from './model-config.ts';
import { readText } from './read-text.ts';
import { isExposition } from './scrapes/exposition.ts';
import { readScrape, type Scrape } from './scrapes/scrape.ts';
import { readTraceCsv } from './trace-csv.ts';
import { readTraceRecords } from './trace-jsonl.ts';
import type { ReadOptions, Trace } from './trace-table.ts';

export type Imported = Trace | Benchmark | Scrape | ModelConfig | { kind: 'scenario'; scenario: JsonObject };

function readJson(text: string, options: ReadOptions): Imported {
  // Python writes these where JSON has no word, as for an unlimited request rate.
  const lines = recordsIn(text.replace(/(?<=": ?)(-?Infinity|NaN)(?=\s*[,}])/g, 'null'));
  const records = lines.map(({ record }) => record);
  const [first] = records;
  const has = (...keys: string[]) => keys.some((key) => key in first);
  if (options.columns) return readTraceRecords(lines, options);
  if (has('traffic') && has('server')) return { kind: 'scenario', scenario: first };
  if (has('benchmarks')) return readGuidellm(first);
  if (has('mean_ttft_ms', 'total_input_tokens')) return readBenchServe(records);
  if (has('input_config', 'records')) return readAiperfSummary(first);
  if (has('metrics') && has('metadata')) return readAiperfRecords(records);
  if (has('first_token_ts')) return readRequestTimings(records);
  if (['hidden_size', 'num_hidden_layers', 'model_type'].some((key) => key in textConfigOf(first)))
    return readModelConfig(first);
  return readTraceRecords(lines, options);
}

/** Tells what a file is from what it holds, and keeps only its numbers. Throws an InputError. */
export async function readFile(file: Blob, options: ReadOptions = {}): Promise<Imported> {
  const text = await readText(file);
  const top = text.slice(0, 1e6);
  if (BANNER.test(top)) return readConsoleTables(text);
  // Text pasted from a chat often comes in a code fence.
  const unfenced = top.startsWith('```') ? text.replace(/^```.*\n|```\s*$/g, '') : text;
  // JSON under a comment is still refused as JSON, so that the message names the comment.
  if (/^\s*((\/\/|#).*\r?\n)?(\{|\[\s*[{[\]])/.test(unfenced)) return readJson(unfenced, options);
  if (isExposition(text)) return readScrape(text);
  return (!options.columns && readAiperfCsv(text)) || readTraceCsv(text, options);
}
