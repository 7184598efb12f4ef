import { formatGb, formatPercent } from '#text/format.ts';
import { InputError } from '#text/input-error.ts';
import { type Arithmetic, nearestFit } from '../hardware/efficiency.ts';
import { type Gpu, GPUS } from '../hardware/gpus.ts';
import { type Model, modelOf, MODELS } from '../hardware/models.ts';
import { KV_BYTES, WEIGHT_BYTES } from '../hardware/precisions.ts';
import type { StepServer } from './schema.ts';
import { workspaceOf } from './workspace.ts';

export const BLOCK_TOKENS = 16;

export const blocksFor = (tokens: number): number => Math.ceil(tokens / BLOCK_TOKENS);

export const modelNamed = (model: StepServer['model']): Model =>
  typeof model === 'string'
    ? MODELS[model]
    : modelOf({
        name: 'The model',
        kvHeads: model.heads,
        headSize: model.hiddenSize / model.heads,
        experts: 1,
        activeExperts: 1,
        ...model,
      });

export const gpuNamed = (gpu: StepServer['gpu']): Gpu =>
  typeof gpu === 'string'
    ? GPUS[gpu]
    : {
        name: 'custom GPU',
        fullName: gpu.name ?? 'custom GPU',
        family: 'other',
        reportedGb: gpu.memoryGb,
        fp8Tflops: null,
        linkGbPerS: 32,
        dollarsPerHour: 0,
        ...gpu,
      };

/** Where one replica's memory goes. `poolBytes` is negative if the weights do not fit. */
export function memoryOf(server: StepServer) {
  const [model, gpu] = [modelNamed(server.model), gpuNamed(server.gpu)];
  // Quantised checkpoints keep their two vocabulary tables in 16 bits.
  const tableParams = Math.min(model.vocabulary * model.hiddenSize, (model.activeParamsB * 1e9) / 2);
  const weightBytes =
    (model.paramsB * 1e9 - 2 * tableParams) * WEIGHT_BYTES[server.weights] + 4 * tableParams;
  // With more GPUs than KV heads, some hold copies.
  const copies = Math.max(1, server.gpuCount / model.kvHeads);
  const kvBytesPerToken = (model.kvBytesPerToken * copies * KV_BYTES[server.kvCache]) / 2;
  const totalBytes = server.gpuCount * gpu.reportedGb * 1e9;
  const workspace = workspaceOf(server, model, gpu);
  const freeBytes = totalBytes * server.memoryShare - server.gpuCount * workspace.fixedBytes - weightBytes;

  // Room is kept for the largest step. Each thing in a step holds some cache, so a small cache bounds the step too.
  const leftBeside = (most: number, workspaceBytesEach: number, cacheBytesEach: number) => {
    const bytesEach = server.gpuCount * workspaceBytesEach;
    return freeBytes - bytesEach * Math.min(most, Math.max(0, freeBytes) / (bytesEach + cacheBytesEach));
  };
  const poolBytes = Math.min(
    leftBeside(server.maxBatchedTokens, workspace.bytesPerToken, kvBytesPerToken),
    leftBeside(
      Math.min(server.maxSeqs, server.maxBatchedTokens),
      workspace.bytesPerSequence,
      BLOCK_TOKENS * kvBytesPerToken,
    ),
  );
  return {
    model,
    gpu,
    tableParams,
    totalBytes,
    usableBytes: weightBytes + poolBytes,
    weightBytes,
    poolBytes,
    kvBytesPerToken,
  };
}

/** A server with its names looked up and its memory shared out, or an InputError. */
export function deploymentOf(server: StepServer) {
  const memory = memoryOf(server);
  const { model, gpu, kvBytesPerToken } = memory;
  if (model.heads % server.gpuCount !== 0) {
    throw new InputError(
      `${model.name} has ${model.heads} attention heads, which ${server.gpuCount} GPUs cannot share evenly: choose a number of GPUs (gpuCount) that divides ${model.heads}`,
    );
  }
  if (memory.poolBytes < BLOCK_TOKENS * kvBytesPerToken) {
    throw new InputError(
      `${model.name} does not fit: its ${server.weights} weights take ${formatGb(memory.weightBytes)}, and ${server.gpuCount} × ${gpu.name} has ${formatGb(memory.totalBytes)} × ${formatPercent(server.memoryShare)} less workspace = ${formatGb(memory.usableBytes)}: give each replica more GPUs (gpuCount), or choose smaller weights or a larger GPU`,
    );
  }
  const arithmetic: Arithmetic = server.weights === 'fp8' && gpu.fp8Tflops ? 'fp8' : 'bf16';
  const poolBlocks = Math.floor((server.kvTokens ?? memory.poolBytes / kvBytesPerToken) / BLOCK_TOKENS);
  const fit = nearestFit(gpu.family, arithmetic);
  return {
    ...memory,
    server,
    arithmetic,
    poolBlocks,
    poolTokens: poolBlocks * BLOCK_TOKENS,
    /** The server takes this at start-up, whatever the load. It is less than its share only if `kvTokens` says so. */
    heldShare: Math.min(
      1,
      server.memoryShare -
        (memory.poolBytes - poolBlocks * BLOCK_TOKENS * kvBytesPerToken) / memory.totalBytes,
    ),
    efficiency: { ...fit.efficiency, ...server.efficiency },
  };
}

export type Deployment = ReturnType<typeof deploymentOf>;
