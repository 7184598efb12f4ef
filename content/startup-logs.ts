import { parseScenario } from '#engine/scenario.ts';
import { deploymentOf } from '#engine/server/deployment.ts';
import type { StepServer, StepServerInput } from '#engine/server/schema.ts';

type Settings = Partial<StepServerInput> & Pick<StepServerInput, 'gpu'>;

const qwen3 = (layers: number, hiddenSize: number, heads: number, intermediateSize: number) => ({
  layers,
  hiddenSize,
  heads,
  kvHeads: 8,
  intermediateSize,
  vocabulary: 151_936,
});
/** It reports 39.5 GiB. */
const SMALL_A100 = { family: 'ampere', memoryGb: 42.4, bandwidthGbPerS: 1555, bf16Tflops: 312 } as const;

/** The cache's size in vLLM's start-up logs. The model is Llama-3.1-8B unless one is given. Sources: docs/accuracy.md. */
export const STARTUP_LOGS: { name: string; server: Settings; loggedTokens: number }[] = [
  { name: 'Llama-3.1-8B, A100', server: { gpu: 'a100' }, loggedTokens: 460_496 },
  {
    name: 'Llama-3.1-8B, 40 GB A100 at 95%',
    server: { gpu: SMALL_A100, memoryShare: 0.95, maxSeqs: 64 },
    loggedTokens: 180_128,
  },
  {
    name: 'Llama-3.1-8B, RTX 4090 at 90%',
    server: { gpu: 'rtx4090', memoryShare: 0.9 },
    loggedTokens: 41_408,
  },
  {
    name: 'Llama-3.1-8B, RTX 4090 at 95%',
    server: { gpu: 'rtx4090', memoryShare: 0.95, maxSeqs: 64 },
    loggedTokens: 56_800,
  },
  {
    name: 'Qwen3-14B in fp8, RTX 4090 at 86%',
    server: {
      model: qwen3(40, 5120, 40, 17_408),
      weights: 'fp8',
      gpu: 'rtx4090',
      memoryShare: 0.86,
      maxSeqs: 32,
    },
    loggedTokens: 29_008,
  },
  {
    name: 'Qwen3-8B, RTX PRO 6000 at 90%',
    server: { model: qwen3(36, 4096, 32, 12_288), gpu: 'rtxpro6000', memoryShare: 0.9, maxSeqs: 256 },
    loggedTokens: 500_176,
  },
];

export function simulatedTokens(settings: Settings): number {
  const { server } = parseScenario({
    traffic: { kind: 'trace', requests: [[0, 1, 1]] },
    server: { kind: 'vllm', model: 'llama-3.1-8b', ...settings },
  });
  return deploymentOf(server as StepServer).poolTokens;
}
