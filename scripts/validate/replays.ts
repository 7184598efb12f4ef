import { readFileSync } from 'node:fs';
import type { Efficiency } from '#engine/hardware/efficiency.ts';
import { parseScenario } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { readRequestTimings } from '#importers/benchmarks/request-timings.ts';
import { recordsIn } from '#importers/json.ts';

/** Two real vLLM runs with per-request timings, and the settings that their authors state. */
export const REAL_RUNS = [
  { gpu: 'rtx4090', maxSeqs: 256, kvTokens: 41_408 },
  { gpu: 'rtxpro6000', maxSeqs: 128 },
];

export function replay(
  folder: string,
  settings: (typeof REAL_RUNS)[number],
  efficiency: Partial<Efficiency> = {},
) {
  const text = readFileSync(`${folder}/vllm-llama8b-${settings.gpu}-requests.jsonl`, 'utf8');
  const { rows, runs } = readRequestTimings(recordsIn(text).map(({ record }) => record));
  const run = simulate(
    parseScenario({
      traffic: { kind: 'trace', requests: rows },
      server: { kind: 'vllm', model: 'llama-3.1-8b', maxBatchedTokens: 2048, efficiency, ...settings },
    }),
  );
  const medians = (metric: 'ttftMs' | 'e2eMs') => ({
    measured: Math.round(runs[0][metric]!.p50!),
    predicted: Math.round(spreadOf(run, metric).p50),
  });
  return { gpu: settings.gpu, ttftMs: medians('ttftMs'), e2eMs: medians('e2eMs') };
}
