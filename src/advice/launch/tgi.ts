import type { FleetSettings } from '#engine/fleet/schema.ts';
import { MAX_CONCURRENCY } from '#engine/limits.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { checkpointOf } from './checkpoint.ts';
import { CannotLaunch, type Launch } from './launch.ts';
import { differencesOf, promptLimitNote } from './notes.ts';
import { type Replica, replicaOf } from './replica.ts';

const METHODS = { bf16: null, fp8: 'fp8', int8: 'eetq', int4: null };
/** TGI takes `--cuda-memory-fraction` times TGI_WIGGLE_ROOM, which is this unless it is set. */
const WIGGLE_ROOM = 0.9;

function checkSupport({ server, model, spansNodes }: Replica): void {
  if (server.model === 'qwen3-30b-a3b')
    throw new CannotLaunch('It has no Qwen3 model of its own. Use vLLM or SGLang.');
  if (spansNodes) throw new CannotLaunch('Its launcher uses the GPUs of one node only.');
  if (model.kvHeads % server.gpuCount !== 0)
    throw new CannotLaunch(`It needs a KV head for each GPU, and the model has ${model.kvHeads}.`);
}

export function tgiLaunch(simulated: StepServer, fleet: FleetSettings): Launch {
  const replica = replicaOf(simulated, 'tgi');
  checkSupport(replica);
  const { contextTokens, model, gpu } = replica;
  const { gpuCount, weights, kvCache, memoryShare, maxSeqs, prefixCaching } = replica.server;
  const method = METHODS[weights];
  const checkpoint = checkpointOf(simulated, method);
  // TGI stops unless its limit on a prompt is below the total that it ends up with.
  const leastTotalTokens =
    contextTokens ?? Math.min(replica.sureContextTokens, model.contextTokens ?? Infinity);
  const limitsPrompt = fleet.maxPromptTokens !== null && fleet.maxPromptTokens < leastTotalTokens;
  return {
    environment: [
      !prefixCaching && 'PREFIX_CACHING=0',
      memoryShare > WIGGLE_ROOM && `TGI_WIGGLE_ROOM=${memoryShare}`,
    ],
    program: `text-generation-launcher --model-id ${checkpoint.name}`,
    flags: [
      // Left out, this would be every GPU in the machine.
      `--num-shard ${gpuCount}`,
      method && `--quantize ${method}`,
      kvCache === 'fp8' && '--kv-cache-dtype fp8_e4m3fn',
      contextTokens !== null && `--max-total-tokens ${contextTokens}`,
      limitsPrompt && `--max-input-tokens ${fleet.maxPromptTokens}`,
      maxSeqs < MAX_CONCURRENCY && `--max-batch-size ${maxSeqs}`,
      `--max-batch-prefill-tokens ${replica.budgetTokens}`,
      memoryShare < WIGGLE_ROOM &&
        `--cuda-memory-fraction ${Math.ceil((1e4 * memoryShare) / WIGGLE_ROOM) / 1e4}`,
      `--max-concurrent-requests ${fleet.maxConcurrent ?? MAX_CONCURRENCY}`,
    ],
    notes: [
      checkpoint.note,
      ...differencesOf(simulated, replica),
      !limitsPrompt && contextTokens !== replica.statedTokens && promptLimitNote(fleet),
      typeof simulated.model !== 'string' && 'TGI is no longer developed: check that it supports your model.',
      maxSeqs < MAX_CONCURRENCY &&
        'TGI heeds --max-batch-size only when it starts from idle. A running batch grows past it.',
      fleet.maxConcurrent === null &&
        'The simulation refused nobody, so this lifts TGI’s default limit of 128 requests in flight.',
      simulated.speculation && 'Speculation is left out: in TGI it turns chunked prefill off.',
      (gpu.family === 'blackwell' || gpu.family === 'other') &&
        'These flags are for NVIDIA cards up to the H200. Check that TGI supports this one, with chunked prefill.',
    ],
  };
}
