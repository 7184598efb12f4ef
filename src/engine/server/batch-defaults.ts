// What each server chooses when it is not told.
import type { Family, GpuId } from '../hardware/gpus.ts';
import { MAX_BATCHED_TOKENS, MAX_CONCURRENCY } from '../limits.ts';
import { gpuNamed, modelNamed } from './deployment.ts';
import type { StepServerInput } from './schema.ts';

/** Where TGI's own table of cards differs from the catalogue. It lists the 4090 under a name that no driver reports. */
const TGI_TFLOPS: Partial<Record<GpuId, number>> = { a10g: 125, h100: 900, rtx4090: 0 };
const KNOWN_TO_TGI: Family[] = ['ampere', 'ada', 'hopper'];
const TGI_FALLBACK_TOKENS = 4096;

/** As many tokens as the cards could read in a second at their peak, and no more than the model's context. */
function tgiBudgetTokens(server: StepServerInput): number {
  const [model, gpu] = [modelNamed(server.model), gpuNamed(server.gpu)];
  const tflops = (typeof server.gpu === 'string' ? TGI_TFLOPS[server.gpu] : undefined) ?? gpu.bf16Tflops;
  const flopsPerToken = 2 * (model.activeParamsB * 1e9 - model.vocabulary * model.hiddenSize);
  const tokens = Math.floor(((server.gpuCount ?? 1) * tflops * 1e12) / flopsPerToken);
  const budget = KNOWN_TO_TGI.includes(gpu.family) && tokens > 100 ? tokens : TGI_FALLBACK_TOKENS;
  return Math.min(budget, model.contextTokens ?? MAX_BATCHED_TOKENS);
}

export function batchDefaultsOf(server: StepServerInput) {
  if (server.kind === 'tgi') return { maxSeqs: MAX_CONCURRENCY, maxBatchedTokens: tgiBudgetTokens(server) };
  const { reportedGb, family } = gpuNamed(server.gpu);
  if (reportedGb < 75 || family === 'ampere') return { maxSeqs: 256, maxBatchedTokens: 2048 };
  return { maxSeqs: 1024, maxBatchedTokens: reportedGb < 172 ? 8192 : 16_384 };
}
