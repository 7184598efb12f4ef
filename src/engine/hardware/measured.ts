import type { GpuId } from './gpus.ts';
import type { ModelId } from './models.ts';
import type { Weights } from './precisions.ts';

/** The set-ups that the simulator is scored on. */
export const MEASURED: [model: ModelId, gpu: GpuId, weights: Weights, gpuCounts: number[]][] = [
  ['llama-3.1-8b', 'l40s', 'fp8', [1]],
  ['llama-3.1-8b', 'h100', 'bf16', [1, 2, 4, 8]],
  ['llama-3.1-8b', 'h100', 'fp8', [1]],
  ['llama-3.1-8b', 'h200', 'bf16', [1]],
  ['llama-3.1-8b', 'h200', 'fp8', [1, 2, 4, 8]],
  ['llama-3.1-70b', 'a100', 'bf16', [8]],
  ['llama-3.1-70b', 'h100', 'bf16', [4]],
  ['llama-3.1-70b', 'h100', 'fp8', [2, 4, 8]],
  ['llama-3.1-70b', 'h200', 'fp8', [1, 2, 4, 8]],
  ['llama-3.1-70b', 'b200', 'fp8', [1, 2, 4, 8]],
];

export const LONGEST_MEASURED_PROMPT_TOKENS = 20_000;
