import type { FleetSettings } from '#engine/fleet/schema.ts';
import { BLOCK_TOKENS } from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { checkpointOf } from './checkpoint.ts';
import type { Launch } from './launch.ts';
import { batchLimitNote, differencesOf, promptLimitNote } from './notes.ts';
import { replicaOf } from './replica.ts';

export function vllmLaunch(simulated: StepServer, fleet: FleetSettings): Launch {
  const replica = replicaOf(simulated, 'vllm');
  const { gpuCount, weights, kvCache, memoryShare, prefixCaching, speculation } = replica.server;
  const method = weights === 'fp8' && replica.holds16BitWeights ? 'fp8' : null;
  const checkpoint = checkpointOf(simulated, method);
  // vLLM keeps one block of its cache for itself.
  const poolBytesEach = Math.ceil(((replica.poolTokens + BLOCK_TOKENS) * replica.kvBytesPerToken) / gpuCount);
  return {
    environment: [replica.passesModelContext && 'VLLM_ALLOW_LONG_MAX_MODEL_LEN=1'],
    program: `vllm serve ${checkpoint.name}`,
    flags: [
      gpuCount > 1 && `--tensor-parallel-size ${gpuCount}`,
      replica.spansNodes && '--distributed-executor-backend ray',
      method && `--quantization ${method}`,
      kvCache === 'fp8' && '--kv-cache-dtype fp8',
      `--max-model-len ${replica.contextTokens ?? 'auto'}`,
      `--max-num-seqs ${replica.sequences}`,
      `--max-num-batched-tokens ${replica.budgetTokens}`,
      `--gpu-memory-utilization ${memoryShare}`,
      replica.isPinned && `--kv-cache-memory-bytes ${poolBytesEach}`,
      !prefixCaching && '--no-enable-prefix-caching',
      speculation &&
        `--speculative-config '${JSON.stringify({ model: 'YOUR_DRAFT_MODEL', num_speculative_tokens: speculation.drafts })}'`,
      fleet.maxConcurrent !== null && `--max-num-queued-reqs ${fleet.maxConcurrent}`,
    ],
    notes: [
      checkpoint.note,
      ...differencesOf(simulated, replica),
      batchLimitNote(simulated, replica),
      promptLimitNote(fleet),
      replica.spansNodes && 'Join the nodes in a Ray cluster first, and run this on its head.',
      fleet.maxConcurrent !== null && 'The limit on requests in flight needs a recent vLLM, such as 0.29.',
    ],
  };
}
