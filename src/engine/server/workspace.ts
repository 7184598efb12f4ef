// What a server keeps back on each GPU, as vLLM's start-up logs account for it. Sources: docs/simulator.md.
import type { Gpu } from '../hardware/gpus.ts';
import type { Model } from '../hardware/models.ts';
import type { StepServer } from './schema.ts';

/** Libraries' buffers and captured CUDA graphs. */
const RUNTIME_BYTES = 0.3e9;
/** Buffers for all-reduces, which are larger when there are many links to fill. */
const ALL_REDUCE_BYTES = { pcie: 0.2e9, fastLinks: 1.5e9 };
const FASTEST_PCIE_GB_PER_S = 64;
/** Top-p sampling sorts each sequence's scores for the whole vocabulary, and holds several copies as it does. */
const SAMPLER_BYTES_PER_SCORE = 38;

/** Bytes on one GPU. A step's layers finish before its sampling starts, so the two share their memory. */
export function workspaceOf({ kind, gpuCount }: StepServer, model: Model, gpu: Gpu) {
  const links = gpu.hasLinkToEachPeer || gpu.linkGbPerS > FASTEST_PCIE_GB_PER_S ? 'fastLinks' : 'pcie';
  // At its widest a layer holds the MLP's gate, up and product, beside four copies of the hidden state.
  const widestValues = (3 * model.intermediateSize * model.activeExperts) / gpuCount + 4 * model.hiddenSize;
  return {
    fixedBytes: RUNTIME_BYTES + (gpuCount > 1 ? ALL_REDUCE_BYTES[links] : 0),
    bytesPerToken: 2 * widestValues,
    // TGI warms up on a few long prompts, and sets nothing aside for sampling a full batch.
    bytesPerSequence: kind === 'tgi' ? 0 : SAMPLER_BYTES_PER_SCORE * model.vocabulary,
  };
}
