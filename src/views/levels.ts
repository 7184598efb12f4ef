import { scenarioOf } from '#content/scenario-of.ts';
import { GPUS } from '#engine/hardware/gpus.ts';
import { MODELS } from '#engine/hardware/models.ts';
import { passFloor } from '#engine/napkin/floors.ts';
import { decodeRuleMs, prefillRuleMs } from '#engine/napkin/rules.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';

// One request at a time, 16-bit weights. NVIDIA NIM 1.3.0 (the first two) and 1.8.0:
// https://docs.nvidia.com/nim/benchmarking/llm/1.0.0/performance
const MEASURED = {
  short: {
    model: 'llama-3.1-8b',
    gpu: 'h100',
    gpuCount: 1,
    promptTokens: 1000,
    outputTokens: 1000,
    prefillMs: 29.73,
    tokenMs: 6.93,
  },
  long: {
    model: 'llama-3.1-8b',
    gpu: 'h100',
    gpuCount: 1,
    promptTokens: 5000,
    outputTokens: 500,
    prefillMs: 128.32,
    tokenMs: 8.14,
  },
  large: {
    model: 'llama-3.1-70b',
    gpu: 'h100',
    gpuCount: 4,
    promptTokens: 1000,
    outputTokens: 1000,
    prefillMs: 78.59,
    tokenMs: 15.49,
  },
} as const;

export const opening = { setUp: 'short' as keyof typeof MEASURED };

export function* frames({ setUp }: typeof opening) {
  const measured = MEASURED[setUp];
  const { gpuCount, promptTokens, outputTokens } = measured;
  const [model, gpu] = [MODELS[measured.model], GPUS[measured.gpu]];
  const run = simulate(
    scenarioOf({
      traffic: { kind: 'trace', requests: [[0, promptTokens, outputTokens]] },
      server: { kind: 'vllm', model: measured.model, gpu: measured.gpu, gpuCount },
    }),
  );
  yield {
    scenario: run.scenario,
    rule: { prefillMs: prefillRuleMs(model.paramsB, promptTokens), tokenMs: decodeRuleMs(model.paramsB, 1) },
    floor: {
      prefillMs: passFloor(model, gpu, promptTokens).totalMs / gpuCount,
      tokenMs: passFloor(model, gpu, 1, promptTokens + outputTokens / 2).totalMs / gpuCount,
    },
    simulated: { prefillMs: spreadOf(run, 'ttftMs').mean, tokenMs: spreadOf(run, 'tpotMs').mean },
    measured,
  };
}
