// The simulated replica, in terms that a real server will accept.
import { GPUS_IN_A_NODE } from '#engine/hardware/gpus.ts';
import { batchDefaultsOf } from '#engine/server/batch-defaults.ts';
import { statedContextTokens } from '#engine/server/context-limit.ts';
import {
  BLOCK_TOKENS,
  type Deployment,
  deploymentOf,
  gpuNamed,
  memoryOf,
  modelNamed,
} from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { formatNumber, formatPercent } from '#text/format.ts';
import { CannotLaunch } from './launch.ts';

/** Gone from each card before the server measures it: the CUDA context, and in a group, its connections. */
const TAKEN_GB = { alone: 0.7, inGroup: 1.3 };
const VOCABULARY_PADDING = 64;

/** A real server splits more than the attention heads, which is all that the simulator asks for. */
function checkSplit(server: StepServer): void {
  const { kvHeads, intermediateSize, vocabulary } = modelNamed(server.model);
  const { gpuCount } = server;
  const paddedVocabulary = VOCABULARY_PADDING * Math.ceil(vocabulary / VOCABULARY_PADDING);
  const uneven =
    (kvHeads % gpuCount !== 0 && gpuCount % kvHeads !== 0 && `${kvHeads} KV heads`) ||
    (intermediateSize % gpuCount !== 0 && `MLP width of ${formatNumber(intermediateSize)}`) ||
    (paddedVocabulary % gpuCount !== 0 && `vocabulary of ${formatNumber(vocabulary)}`);
  if (uneven)
    throw new CannotLaunch(
      `${gpuCount} GPUs cannot share the model’s ${uneven} evenly. Choose 1, 2, 4 or 8.`,
    );
}

function highestMemoryShare({ gpu, gpuCount }: StepServer): number {
  const takenGb = gpuCount > 1 ? TAKEN_GB.inGroup : TAKEN_GB.alone;
  return Math.floor(100 * (1 - takenGb / gpuNamed(gpu).reportedGb)) / 100;
}

function roomTokens(server: StepServer): number {
  const { poolBytes, kvBytesPerToken } = memoryOf(server);
  return poolBytes / kvBytesPerToken;
}

/** The cache that is left if the estimate is out by as much as it plausibly can be. */
function surePoolTokens({ server, poolTokens, weightBytes, kvBytesPerToken }: Deployment): number {
  const doubtfulBytes = server.gpuCount * 0.5e9 + (server.weights === 'int4' ? 0.2 * weightBytes : 0);
  // A draft model's weights and cache are not counted at all.
  return (server.speculation ? 0.5 : 0.9) * poolTokens - doubtfulBytes / kvBytesPerToken;
}

/** `kind` is whose way of sharing out memory applies. */
export function replicaOf(simulated: StepServer, kind: 'vllm' | 'tgi') {
  checkSplit(simulated);
  const mostShare = highestMemoryShare(simulated);
  // TGI's batch has no limit once it is running, and the others must set memory aside for theirs.
  const needsBatchLimit = simulated.kind === 'tgi' && kind !== 'tgi';
  const unpinned: StepServer = {
    ...simulated,
    kind,
    kvTokens: null,
    memoryShare: Math.min(simulated.memoryShare, mostShare),
    maxSeqs: Math.min(
      simulated.maxSeqs,
      needsBatchLimit ? batchDefaultsOf({ ...simulated, kind }).maxSeqs : Infinity,
    ),
    speculation: kind === 'tgi' ? null : simulated.speculation,
  };
  if (roomTokens(unpinned) < BLOCK_TOKENS)
    throw new CannotLaunch(
      `A server can take about ${formatPercent(mostShare)} of this card, and the model needs more.`,
    );

  const isPinned =
    kind !== 'tgi' &&
    simulated.kvTokens !== null &&
    simulated.kvTokens <= roomTokens({ ...unpinned, memoryShare: mostShare });
  const deployment = deploymentOf({ ...unpinned, kvTokens: isPinned ? simulated.kvTokens : null });
  const { server, model, poolTokens, poolBlocks, totalBytes } = deployment;

  // The simulator never passes these either: a step's tokens and sequences must all have room in the cache.
  const budgetTokens = Math.min(server.maxBatchedTokens, poolTokens);
  const tokensPerDecode = 1 + (server.speculation?.drafts ?? 0);
  const sequences = Math.min(server.maxSeqs, Math.floor(budgetTokens / tokensPerDecode), poolBlocks);

  const statedTokens = statedContextTokens(server);
  const sureContextTokens = Math.min(
    statedTokens,
    isPinned ? poolTokens : Math.floor(surePoolTokens(deployment)),
  );
  // A limit that the reader chose is kept as nearly as is safe, and so is one that a pinned cache makes exact.
  const namesContext =
    statedTokens < Infinity &&
    (sureContextTokens === statedTokens ||
      isPinned ||
      (server.maxContextTokens !== null && sureContextTokens > poolTokens / 4));
  return {
    ...deployment,
    isPinned,
    budgetTokens,
    sequences,
    statedTokens,
    sureContextTokens,
    /** Null lets the server find the longest that fits. */
    contextTokens: namesContext ? sureContextTokens : null,
    passesModelContext: statedTokens > (model.contextTokens ?? Infinity),
    /** vLLM and SGLang may load all the 16-bit weights before they quantize any. */
    holds16BitWeights: 2e9 * model.paramsB < server.memoryShare * totalBytes,
    spansNodes: server.gpuCount > GPUS_IN_A_NODE,
  };
}

export type Replica = ReturnType<typeof replicaOf>;
