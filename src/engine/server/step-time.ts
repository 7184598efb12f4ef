import { groupLinkGbPerS } from '../hardware/gpus.ts';
import { WEIGHT_BYTES } from '../hardware/precisions.ts';
import type { Deployment } from './deployment.ts';

/** What one forward pass is asked to do. */
export interface Work {
  /** Prompt tokens, decode tokens and drafts together. */
  tokens: number;
  /** Sequences that only decode. */
  decodes: number;
  /** Sequences with a piece of prompt in the pass. */
  prefills: number;
  /** Tokens of KV cache read. */
  cachedTokens: number;
  /** Each prompt token in the pass, times the tokens that it attends to. */
  attentionPairs: number;
}

/** The time of a step, from the physics: bytes over bandwidth, FLOPs over compute, and fixed costs. */
export class StepTime {
  // Milliseconds for one of each thing.
  private readonly sharedWeightsMs: number;
  private readonly expertWeightsMs: number;
  private readonly tokenMs: number;
  readonly cachedTokenMs: number;
  private readonly pairMs: number;
  private readonly sentTokenMs: number;
  private readonly sequenceMs: number;
  private readonly fixedMs: number;
  private readonly draftsMs: number;
  /** The chance that a token does not use a given expert. */
  private readonly expertSkipped: number;

  constructor(
    { model, gpu, server, efficiency, arithmetic, tableParams, kvBytesPerToken }: Deployment,
    clockShare = 1,
  ) {
    const { gpuCount, speculation } = server;
    const bytesPerMs = gpuCount * gpu.bandwidthGbPerS * 1e6;
    // A lower clock slows the cores and their kernels. Memory has its own.
    const flopsPerMs = clockShare * gpuCount * (arithmetic === 'fp8' ? gpu.fp8Tflops! : gpu.bf16Tflops) * 1e9;
    const readMs = (bytes: number) => bytes / (bytesPerMs * efficiency.weightsShare);

    this.expertSkipped = 1 - model.activeExperts / model.experts;
    const expertParams =
      this.expertSkipped && ((model.paramsB - model.activeParamsB) * 1e9) / this.expertSkipped;
    const sharedParams = Math.max(0, model.paramsB * 1e9 - expertParams - 2 * tableParams);
    // The input table is only looked up; the output table is read whole.
    this.sharedWeightsMs = readMs(sharedParams * WEIGHT_BYTES[server.weights] + 2 * tableParams);
    this.expertWeightsMs = readMs(expertParams * WEIGHT_BYTES[server.weights]);
    this.tokenMs =
      (2 * (model.activeParamsB * 1e9 - 2 * tableParams)) / (flopsPerMs * efficiency.matmulShare);

    this.cachedTokenMs = kvBytesPerToken / (bytesPerMs * efficiency.cacheShare);
    this.pairMs =
      (4 * model.layers * model.heads * model.headSize) / (flopsPerMs * efficiency.attentionShare);

    // Two all-reduces a layer. Each passes a 16-bit activation nearly twice round the ring.
    const reduces = 2 * model.layers;
    const sentBytes = (2 * model.hiddenSize * 2 * (gpuCount - 1)) / gpuCount;
    this.sentTokenMs = (reduces * sentBytes) / (groupLinkGbPerS(gpu, gpuCount) * 1e6 * efficiency.linkShare);
    this.fixedMs =
      ((model.layers * efficiency.layerUs) / clockShare + (gpuCount > 1 ? reduces * efficiency.syncUs : 0)) /
      1000;
    this.sequenceMs = efficiency.sequenceUs / 1000;
    this.draftsMs = speculation
      ? speculation.drafts * speculation.draftCost * (this.weightsMs(1) + this.fixedMs)
      : 0;
  }

  /** A pass reads every expert that any of its tokens uses. */
  weightsMs(tokens: number): number {
    if (this.expertSkipped === 0) return this.sharedWeightsMs;
    // Rounded, so that browsers' last-bit differences in powers cannot change a result.
    return this.sharedWeightsMs + this.expertWeightsMs * Math.fround(1 - this.expertSkipped ** tokens);
  }

  /** The most tokens that a pass can take before its arithmetic outlasts the reading of its weights. */
  get ridgeTokens(): number {
    // More tokens reach more experts, which moves the ridge.
    let tokens = 1;
    for (let round = 0; round < 10; round++) tokens = this.weightsMs(tokens) / this.tokenMs;
    return tokens;
  }

  // #region step
  totalMs(work: Work): number {
    return this.beforeCacheMs(work) + work.cachedTokens * this.cachedTokenMs;
  }

  beforeCacheMs(work: Work): number {
    const layersMs = Math.max(this.weightsMs(work.tokens), work.tokens * this.tokenMs);
    const attentionMs = work.attentionPairs * this.pairMs;
    const linkMs = work.tokens * this.sentTokenMs;
    const overheadMs = this.fixedMs + (work.decodes + work.prefills) * this.sequenceMs;
    return layersMs + attentionMs + linkMs + overheadMs + (work.decodes > 0 ? this.draftsMs : 0);
  }
  // #endregion
}
