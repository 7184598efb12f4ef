// What each real server does with a command line: its defaults, and the checks that stop it from starting.
// Written from the servers' source, apart from the code that prints commands. docs/launch-commands.md lists the files.
import { parseArgs } from 'node:util';
import { memoryOf } from '#engine/server/deployment.ts';

const options = (valued, switches = '') =>
  Object.fromEntries([
    ...valued.split(/\s+/).map((name) => [name, { type: 'string' }]),
    ...switches.split(/\s+/).map((name) => [name, { type: 'boolean' }]),
  ]);

function read(text, program, known) {
  const line = text.replace(/^#.*\n/gm, '').replaceAll('\\\n', '');
  const words = line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));
  const env = {};
  while (/^[A-Z_]+=/.test(words[0])) Object.assign(env, Object.fromEntries([words.shift().split('=')]));
  must(
    program.every((word) => words.shift() === word),
    'command not found',
  );
  const { values, positionals } = parseArgs({ args: words, options: known, allowPositionals: true });
  const number = (name, otherwise) => {
    must(!(name in values) || Number(values[name]) > 0, `--${name} must be a positive number`);
    return name in values ? Number(values[name]) : otherwise;
  };
  return { env, flags: values, positionals, number };
}

function must(holds, message) {
  if (!holds) throw new Error(message);
}

const weightsOf = (checkpoint, method) =>
  ({ fp8: 'fp8', eetq: 'int8' })[method] ??
  checkpoint.match(/^YOUR_(\w+)_CHECKPOINT$/)?.[1].toLowerCase() ??
  'bf16';

function checkShards({ heads, kvHeads, intermediateSize }, shards) {
  must(heads % shards === 0 && intermediateSize % shards === 0, 'not divisible by the tensor-parallel size');
  must(kvHeads >= shards ? kvHeads % shards === 0 : shards % kvHeads === 0, 'KV heads cannot be split');
}

/** `machine` has the scenario's model and GPU. Its real cache is `luck` times the simulator's estimate. */
function measure({ model, gpu, luck }, settings) {
  const memory = memoryOf({ model, gpu, ...settings });
  return { ...memory, poolTokens: (luck * memory.poolBytes) / memory.kvBytesPerToken };
}

function vllm(text, machine) {
  const { env, flags, positionals, number } = read(
    text,
    ['vllm', 'serve'],
    options(
      `tensor-parallel-size distributed-executor-backend quantization kv-cache-dtype max-model-len max-num-seqs
      max-num-batched-tokens gpu-memory-utilization kv-cache-memory-bytes speculative-config max-num-queued-reqs`,
      'no-enable-prefix-caching',
    ),
  );
  const settings = {
    kind: 'vllm',
    gpuCount: number('tensor-parallel-size', 1),
    weights: weightsOf(positionals[0], flags.quantization),
    kvCache: flags['kv-cache-dtype'] ?? 'bf16',
    maxSeqs: number('max-num-seqs'),
    maxBatchedTokens: number('max-num-batched-tokens'),
    memoryShare: number('gpu-memory-utilization', 0.92),
    prefixCaching: !flags['no-enable-prefix-caching'],
  };
  const { model, totalBytes, weightBytes, kvBytesPerToken, ...measured } = measure(machine, settings);
  const { gpuCount, memoryShare } = settings;
  checkShards(model, gpuCount);
  must(gpuCount <= 8 || flags['distributed-executor-backend'] === 'ray', 'more GPUs than the node has');
  must(settings.maxBatchedTokens >= settings.maxSeqs, 'max_num_batched_tokens must be at least max_num_seqs');
  must(memoryShare * totalBytes <= totalBytes - gpuCount * 0.65e9, 'free memory is less than the share');
  const pinnedBytes = gpuCount * number('kv-cache-memory-bytes', 0);
  must(weightBytes + pinnedBytes < totalBytes, 'CUDA out of memory');
  const poolTokens = pinnedBytes ? pinnedBytes / kvBytesPerToken - 16 : measured.poolTokens;
  const ownTokens = model.contextTokens ?? Infinity;
  const contextTokens =
    flags['max-model-len'] === 'auto' ? Math.min(ownTokens, poolTokens) : number('max-model-len', ownTokens);
  must(
    contextTokens <= ownTokens || env.VLLM_ALLOW_LONG_MAX_MODEL_LEN,
    'longer than the derived max_model_len',
  );
  must(
    contextTokens > 0 && contextTokens <= poolTokens,
    'one request of max_model_len does not fit the cache',
  );
  return {
    ...settings,
    poolTokens,
    contextTokens,
    drafts: JSON.parse(flags['speculative-config'] ?? '{}').num_speculative_tokens,
    maxConcurrent: number('max-num-queued-reqs', Infinity),
  };
}

function tgi(text, machine) {
  const { env, flags, number } = read(
    text,
    ['text-generation-launcher'],
    options(`model-id num-shard quantize kv-cache-dtype max-total-tokens max-input-tokens max-batch-size
      max-batch-prefill-tokens cuda-memory-fraction max-concurrent-requests`),
  );
  const wiggleRoom = Number(env.TGI_WIGGLE_ROOM ?? 0.9);
  must(wiggleRoom < 1 && number('cuda-memory-fraction', 1) <= 1, 'the memory fraction is out of range');
  must(!flags['model-id'].includes('Qwen3'), 'unsupported model type');
  const settings = {
    kind: 'tgi',
    gpuCount: number('num-shard', 8),
    weights: weightsOf(flags['model-id'], flags.quantize),
    kvCache: { fp8_e4m3fn: 'fp8' }[flags['kv-cache-dtype']] ?? 'bf16',
    maxSeqs: number('max-batch-size', 1e6),
    maxBatchedTokens: number('max-batch-prefill-tokens'),
    memoryShare: wiggleRoom * number('cuda-memory-fraction', 1),
    prefixCaching: env.PREFIX_CACHING !== '0',
  };
  const { model, poolTokens } = measure(machine, settings);
  checkShards(model, settings.gpuCount);
  must(
    settings.gpuCount <= 8 && model.kvHeads % settings.gpuCount === 0,
    'KV heads must be divisible by num_shards',
  );
  const contextTokens = number('max-total-tokens', Math.min(model.contextTokens ?? Infinity, poolTokens));
  must(contextTokens > 0 && contextTokens <= poolTokens, 'not enough memory to handle max_total_tokens');
  const maxPromptTokens = number('max-input-tokens', contextTokens - 1);
  must(maxPromptTokens < contextTokens, 'max_input_tokens must be below max_total_tokens');
  return {
    ...settings,
    poolTokens,
    contextTokens,
    maxPromptTokens,
    maxConcurrent: number('max-concurrent-requests', 128),
  };
}

function sglang(text, machine) {
  const { env, flags, number } = read(
    text,
    ['sglang', 'serve'],
    options(
      `model-path tp-size nnodes node-rank dist-init-addr quantization kv-cache-dtype context-length max-running-requests
      chunked-prefill-size max-prefill-tokens mem-fraction-static max-total-tokens max-queued-requests speculative-algorithm
      speculative-draft-model-path speculative-num-steps speculative-eagle-topk speculative-num-draft-tokens`,
      'enable-mixed-chunk disable-radix-cache enable-metrics',
    ),
  );
  const settings = {
    gpuCount: number('tp-size', 1),
    weights: weightsOf(flags['model-path'], flags.quantization),
    kvCache: { fp8_e4m3: 'fp8' }[flags['kv-cache-dtype']] ?? 'bf16',
    maxSeqs: number('max-running-requests'),
    maxBatchedTokens: Math.min(number('chunked-prefill-size'), number('max-prefill-tokens', 16_384)),
    memoryShare: number('mem-fraction-static'),
    prefixCaching: !flags['disable-radix-cache'],
  };
  const { model, gpu, totalBytes, weightBytes, kvBytesPerToken } = measure(machine, settings);
  checkShards(model, settings.gpuCount);
  const gpusInNode = settings.gpuCount / number('nnodes', 1);
  must(Number.isInteger(gpusInNode) && gpusInNode <= 8, 'tp_size must be shared evenly among the nodes');
  must(
    number('chunked-prefill-size') % (gpu.family === 'blackwell' ? 64 : 1) === 0,
    'the chunk must be whole pages',
  );
  must(!(flags['enable-mixed-chunk'] && flags['speculative-algorithm']), 'mixed chunks cannot speculate');
  const poolTokens = Math.min(
    (settings.memoryShare * totalBytes - weightBytes) / kvBytesPerToken,
    number('max-total-tokens', Infinity),
  );
  must(settings.memoryShare < 1 && poolTokens > 6, 'not enough memory');
  const ownTokens = model.contextTokens ?? Infinity;
  const statedTokens = number('context-length', ownTokens);
  must(
    statedTokens <= ownTokens || env.SGLANG_ALLOW_OVERWRITE_LONGER_CONTEXT_LEN,
    'longer than the derived context_length',
  );
  return {
    ...settings,
    poolTokens,
    contextTokens: Math.min(statedTokens, poolTokens),
    drafts: number('speculative-num-steps'),
    mixesChunks: Boolean(flags['enable-mixed-chunk']),
    maxConcurrent: settings.maxSeqs + number('max-queued-requests', Infinity),
  };
}

/** The set-up that a command gives, or an error in the server's terms. */
export const start = (flavour, text, { model, gpu }, luck = 1) =>
  ({ vllm, tgi, sglang })[flavour](text, { model, gpu, luck });
