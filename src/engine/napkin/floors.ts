// The least time the hardware allows at its peak rates, with 16-bit weights. Real servers are slower.
import type { Gpu } from '../hardware/gpus.ts';
import type { Model } from '../hardware/models.ts';

/** One multiply and one add for each parameter that a token passes through. */
export const flopsPerToken = (model: Model): number => 2 * model.activeParamsB * 1e9;

/** Of a mixture of experts, one token reads only its own experts; this is the least a step can read. */
export const weightBytesRead = (model: Model): number => 2 * model.activeParamsB * 1e9;

export const computeMs = (flops: number, gpu: Gpu): number => flops / (gpu.bf16Tflops * 1e9);

export const readMs = (bytes: number, gpu: Gpu): number => bytes / (gpu.bandwidthGbPerS * 1e6);

/** One pass over `tokens` tokens: the slower of doing the sums and reading the weights and cache. */
export function passFloor(model: Model, gpu: Gpu, tokens: number, cachedTokens = 0) {
  const mathMs = computeMs(flopsPerToken(model) * tokens, gpu);
  const weightsMs = readMs(weightBytesRead(model), gpu);
  const cacheMs = readMs(model.kvBytesPerToken * cachedTokens, gpu);
  return { mathMs, weightsMs, cacheMs, totalMs: Math.max(mathMs, weightsMs + cacheMs) };
}

/** The tokens in one pass at which arithmetic takes as long as reading the weights. */
export const ridgeTokens = (gpu: Gpu): number => (gpu.bf16Tflops * 1000) / gpu.bandwidthGbPerS;
