import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { parseScenario, type Scenario } from '#engine/scenario.ts';
import type { StepServer } from '#engine/server/schema.ts';

const SOURCES = ['nim', 'aic-silicon', 'aic-inferencemax'];
const SERIES_COLUMNS = [
  'source_id',
  'engine',
  'engine_version',
  'model',
  'gpu',
  'gpu_count',
  'weight_precision',
  'kv_precision',
  'input_tokens',
  'output_tokens',
];
const MODEL_IDS: [RegExp, string][] = [
  [/^Llama-3\.1-8B/, 'llama-3.1-8b'],
  // 3.3 has the shape of 3.1.
  [/^Llama-3\.[13]-70B/, 'llama-3.1-70b'],
];

export interface Measurement {
  source: string;
  engine: string;
  /** Shared by the rows that differ only in load. */
  series: string;
  concurrency: number;
  promptTokens: number;
  outputTokens: number;
  tpotMs: number;
  scenario: Scenario & { server: StepServer };
}

/** The sources do not state their settings, so every row is run with the same ones. */
export function readMeasurements(path: string): Measurement[] {
  const { data } = Papa.parse<Record<string, string>>(readFileSync(path, 'utf8'), {
    header: true,
    skipEmptyLines: true,
  });
  return data
    .filter((row) => SOURCES.includes(row.source_id) && row.weight_precision !== 'fp4')
    .map((row) => {
      const [concurrency, promptTokens, outputTokens] = [row.load, row.input_tokens, row.output_tokens].map(
        Number,
      );
      const precision = row.weight_precision === 'fp8' ? 'fp8' : 'bf16';
      const scenario = parseScenario({
        traffic: {
          kind: 'closed',
          concurrency,
          requests: Math.max(20, 5 * concurrency),
          promptTokens,
          outputTokens,
        },
        server: {
          kind: 'vllm',
          model: MODEL_IDS.find(([pattern]) => pattern.test(row.model))?.[1] ?? row.model,
          gpu: row.gpu.toLowerCase(),
          gpuCount: Number(row.gpu_count),
          weights: precision,
          kvCache: precision,
          maxSeqs: Math.max(256, concurrency),
          maxBatchedTokens: 2048,
        },
      }) as Measurement['scenario'];
      return {
        source: row.source_id,
        engine: row.engine,
        series: SERIES_COLUMNS.map((column) => row[column]).join(),
        concurrency,
        promptTokens,
        outputTokens,
        tpotMs: Number(row.itl_mean_ms),
        scenario,
      };
    });
}
