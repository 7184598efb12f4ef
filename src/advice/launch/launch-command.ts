import type { ModelId } from '#engine/hardware/models.ts';
import { MAX_CONCURRENCY } from '#engine/limits.ts';
import type { Scenario } from '#engine/scenario.ts';
import type { ServerId } from '#engine/telemetry/names.ts';

const CHECKPOINTS: Record<ModelId, string> = {
  'llama-3.1-8b': 'meta-llama/Llama-3.1-8B-Instruct',
  'llama-2-13b': 'meta-llama/Llama-2-13b-chat-hf',
  'llama-3.1-70b': 'meta-llama/Llama-3.1-70B-Instruct',
  'qwen2.5-7b': 'Qwen/Qwen2.5-7B-Instruct',
  'qwen2.5-32b': 'Qwen/Qwen2.5-32B-Instruct',
  'mistral-7b': 'mistralai/Mistral-7B-Instruct-v0.3',
  'mixtral-8x7b': 'mistralai/Mixtral-8x7B-Instruct-v0.1',
  'qwen3-30b-a3b': 'Qwen/Qwen3-30B-A3B',
};

/** One replica's command. Only numbers and our own words go into it, never a name that the reader gave. */
export function launchCommand({ server, fleet }: Scenario, flavour: ServerId): string {
  if (server.kind === 'slots')
    return '# Slots are a teaching model. Choose a model and a GPU to get a command.';
  const { gpuCount, weights, kvCache, maxSeqs, maxBatchedTokens, memoryShare, prefixCaching, speculation } =
    server;
  const needsCheckpoint = weights === 'int4' || (weights === 'int8' && flavour !== 'tgi');
  const model = needsCheckpoint
    ? `YOUR_${weights.toUpperCase()}_CHECKPOINT`
    : typeof server.model === 'string'
      ? CHECKPOINTS[server.model]
      : 'YOUR_MODEL';
  const pick = <Each>(vllm: Each, tgi: Each, sglang: Each) => ({ vllm, tgi, sglang })[flavour];
  const quantization = { bf16: '', fp8: 'fp8', int8: pick('', 'eetq', ''), int4: pick('', 'awq', '') }[
    weights
  ];
  const limit = fleet.maxConcurrent;
  const lines = [
    pick(
      `vllm serve ${model}`,
      `${prefixCaching ? '' : 'PREFIX_CACHING=0 '}text-generation-launcher --model-id ${model}`,
      `python -m sglang.launch_server --model-path ${model} --enable-metrics`,
    ),
    gpuCount > 1 && `${pick('--tensor-parallel-size', '--num-shard', '--tp-size')} ${gpuCount}`,
    quantization && `${pick('--quantization', '--quantize', '--quantization')} ${quantization}`,
    kvCache === 'fp8' && `--kv-cache-dtype ${pick('fp8', 'fp8_e4m3fn', 'fp8_e5m2')}`,
    maxSeqs < MAX_CONCURRENCY &&
      `${pick('--max-num-seqs', '--max-batch-size', '--max-running-requests')} ${maxSeqs}`,
    `${pick('--max-num-batched-tokens', '--max-batch-prefill-tokens', '--chunked-prefill-size')} ${maxBatchedTokens}`,
    pick<string | false>(
      `--gpu-memory-utilization ${memoryShare}`,
      `--cuda-memory-fraction ${memoryShare}`,
      false,
    ),
    !prefixCaching && pick('--no-enable-prefix-caching', '', '--disable-radix-cache'),
    // SGLang's limit counts only those waiting.
    limit !== null &&
      pick(
        `--max-num-queued-reqs ${limit}`,
        `--max-concurrent-requests ${limit}`,
        `--max-queued-requests ${Math.max(1, limit - maxSeqs)}`,
      ),
  ];
  const notes = [
    server.replicas > 1 && `Run ${server.replicas} of these behind a load balancer.`,
    needsCheckpoint && `${weights} needs a checkpoint that is already quantized, weights only.`,
    speculation &&
      `Add ${pick('--speculative-config', '--speculate', '--speculative-algorithm')} for ${speculation.drafts} drafts from your draft model.`,
    flavour === 'tgi' &&
      limit === null &&
      'TGI refuses more than 128 requests in flight unless you raise --max-concurrent-requests.',
    flavour !== server.kind && 'The simulation used a different scheduler, so expect different tails.',
  ];
  return [...notes.filter(Boolean).map((note) => `# ${note}`), lines.filter(Boolean).join(' \\\n  ')].join(
    '\n',
  );
}
