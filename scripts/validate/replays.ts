import { readFileSync } from 'node:fs';
import { median } from 'd3-array';
import type { Efficiency } from '#engine/hardware/efficiency.ts';
import { parseScenario } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';

/** Two real vLLM runs with per-request timings, and the settings that their authors state. */
export const REAL_RUNS = [
  { gpu: 'rtx4090', maxSeqs: 256, kvTokens: 41_408 },
  { gpu: 'rtxpro6000', maxSeqs: 128 },
];

type Logged = Record<'input_toks' | 'output_toks' | 'queued_ts' | 'first_token_ts' | 'last_token_ts', number>;

export function replay(
  folder: string,
  settings: (typeof REAL_RUNS)[number],
  efficiency: Partial<Efficiency> = {},
) {
  const text = readFileSync(`${folder}/vllm-llama8b-${settings.gpu}-requests.jsonl`, 'utf8');
  const log = text
    .trim()
    .split('\n')
    .map((line): Logged => JSON.parse(line));
  const firstSeconds = Math.min(...log.map((request) => request.queued_ts));
  const run = simulate(
    parseScenario({
      traffic: {
        kind: 'trace',
        requests: log.map((request) => [
          1000 * (request.queued_ts - firstSeconds),
          request.input_toks,
          request.output_toks,
        ]),
      },
      server: { kind: 'vllm', model: 'llama-3.1-8b', maxBatchedTokens: 2048, efficiency, ...settings },
    }),
  );
  const medians = (metric: 'ttftMs' | 'e2eMs', until: 'first_token_ts' | 'last_token_ts') => ({
    measured: Math.round(1000 * median(log, (request) => request[until] - request.queued_ts)!),
    predicted: Math.round(spreadOf(run, metric).p50),
  });
  return {
    gpu: settings.gpu,
    ttftMs: medians('ttftMs', 'first_token_ts'),
    e2eMs: medians('e2eMs', 'last_token_ts'),
  };
}
