import type { FleetSettings } from '#engine/fleet/schema.ts';
import { GPUS_IN_A_NODE } from '#engine/hardware/gpus.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { checkpointOf } from './checkpoint.ts';
import type { Launch } from './launch.ts';
import { batchLimitNote, differencesOf, promptLimitNote } from './notes.ts';
import { replicaOf } from './replica.ts';

const DEFAULT_PREFILL_TOKENS = 16_384;
/** A chunk must be whole pages, and pages are one token except in Blackwell's attention kernels. */
const BLACKWELL_PAGE_TOKENS = 64;
/** Every request passes through the queue, so one with no room refuses people while the batch has seats. */
const LEAST_QUEUE_SHARE = 0.2;

/** SGLang limits those running and those waiting apart, so one limit on both is shared between them. */
function seatsOf(sequences: number, limit: number | null) {
  if (limit === null) return { running: sequences, queued: null };
  const queued = Math.max(limit - sequences, Math.ceil(LEAST_QUEUE_SHARE * limit));
  return { running: Math.max(1, limit - queued), queued };
}

function nodesFor(gpuCount: number): number {
  let nodes = Math.ceil(gpuCount / GPUS_IN_A_NODE);
  while (gpuCount % nodes !== 0) nodes++;
  return nodes;
}

export function sglangLaunch(simulated: StepServer, fleet: FleetSettings): Launch {
  const replica = replicaOf(simulated, 'vllm');
  const { gpuCount, weights, kvCache, prefixCaching, speculation } = replica.server;
  const { poolTokens, statedTokens } = replica;
  const method = weights === 'fp8' && replica.holds16BitWeights ? 'fp8' : null;
  const checkpoint = checkpointOf(simulated, method);
  const { running, queued } = seatsOf(replica.sequences, fleet.maxConcurrent);
  const pageTokens = replica.gpu.family === 'blackwell' ? BLACKWELL_PAGE_TOKENS : 1;
  const chunkTokens = pageTokens * Math.ceil(replica.budgetTokens / pageTokens);
  // SGLang's share is for the weights and the cache alone.
  const staticShare = (replica.weightBytes + poolTokens * replica.kvBytesPerToken) / replica.totalBytes;
  return {
    environment: [replica.passesModelContext && 'SGLANG_ALLOW_OVERWRITE_LONGER_CONTEXT_LEN=1'],
    program: `sglang serve --model-path ${checkpoint.name}`,
    flags: [
      gpuCount > 1 && `--tp-size ${gpuCount}`,
      replica.spansNodes &&
        `--nnodes ${nodesFor(gpuCount)} --node-rank 0 --dist-init-addr YOUR_FIRST_NODE:20000`,
      method && `--quantization ${method}`,
      kvCache === 'fp8' && '--kv-cache-dtype fp8_e4m3',
      statedTokens < Infinity && `--context-length ${statedTokens}`,
      `--max-running-requests ${running}`,
      `--chunked-prefill-size ${chunkTokens}`,
      chunkTokens > DEFAULT_PREFILL_TOKENS && `--max-prefill-tokens ${chunkTokens}`,
      !speculation && '--enable-mixed-chunk',
      `--mem-fraction-static ${Math.ceil(1000 * staticShare) / 1000}`,
      replica.isPinned && `--max-total-tokens ${poolTokens}`,
      !prefixCaching && '--disable-radix-cache',
      speculation && '--speculative-algorithm STANDALONE --speculative-draft-model-path YOUR_DRAFT_MODEL',
      speculation &&
        `--speculative-num-steps ${speculation.drafts} --speculative-eagle-topk 1 --speculative-num-draft-tokens ${speculation.drafts + 1}`,
      queued !== null && `--max-queued-requests ${queued}`,
      '--enable-metrics',
    ],
    notes: [
      checkpoint.note,
      ...differencesOf(simulated, replica),
      batchLimitNote(simulated, replica),
      promptLimitNote(fleet),
      replica.spansNodes && 'Run this on every node, each with its own --node-rank.',
      speculation &&
        'With speculation SGLang does not mix chunks with decoding, so streams wait for the whole of each prompt.',
      queued !== null &&
        `SGLang limits running and waiting requests apart, so the limit of ${fleet.maxConcurrent} in flight is shared between them.`,
    ],
  };
}
