import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseScenario } from '#engine/scenario.ts';
import { modelNamed } from '#engine/server/deployment.ts';
import { ARCHITECTURES } from '#importers/models/architectures.ts';
import { hasOutsideData, outsideFile } from '../support/outside-data.js';
import { input, inspected, read } from '../support/reading.ts';
import { expectNear } from '../support/runs.ts';

const FIELDS =
  'num_hidden_layers hidden_size num_attention_heads num_key_value_heads head_dim intermediate_size vocab_size'.split(
    ' ',
  );
const configOf = (model_type, counts, more = {}) => ({
  model_type,
  ...Object.fromEntries(FIELDS.map((field, i) => [field, counts[i] || undefined])),
  ...more,
});
const experts = (num_experts, num_experts_per_tok, moe_intermediate_size?) => ({
  num_experts,
  num_experts_per_tok,
  moe_intermediate_size,
});
const routed = (
  n_routed_experts,
  num_experts_per_tok,
  moe_intermediate_size,
  n_shared_experts,
  first_k_dense_replace,
) => ({
  n_routed_experts,
  num_experts_per_tok,
  moe_intermediate_size,
  n_shared_experts,
  first_k_dense_replace,
});
const latent = (q_lora_rank, qk_nope_head_dim = 128, v_head_dim = 128) => ({
  q_lora_rank,
  kv_lora_rank: 512,
  qk_rope_head_dim: 64,
  qk_nope_head_dim,
  v_head_dim,
});
const linear = (linear_num_value_heads) => ({
  full_attention_interval: 4,
  linear_key_head_dim: 128,
  linear_num_key_heads: 16,
  linear_value_head_dim: 128,
  linear_num_value_heads,
});
const shared = (shared_expert_intermediate_size) => ({ shared_expert_intermediate_size });
const alternating = Array.from({ length: 36 }, (_, i) => (i % 2 ? 'full_attention' : 'sliding_attention'));

const LLAMA = [32, 4096, 32, 8, 0, 14336, 128256];
// Each size is its maker's, for the text model, in billions.
const PUBLISHED = [
  ['Llama-3.1-8B', 8.03, configOf('llama', LLAMA)],
  [
    'Llama-3.2-1B',
    1.235,
    configOf('llama', [16, 2048, 32, 8, 64, 8192, 128256], { tie_word_embeddings: true }),
  ],
  ['Mistral-7B-v0.3', 7.25, configOf('mistral', [32, 4096, 32, 8, 0, 14336, 32768])],
  ['Mixtral-8x22B', 141, configOf('mixtral', [56, 6144, 48, 8, 0, 16384, 32768], experts(8, 2))],
  ['Phi-4', 14.7, configOf('phi3', [40, 5120, 40, 10, 0, 17920, 100352])],
  ['OLMo-2-7B', 7.3, configOf('olmo2', [32, 4096, 32, 32, 0, 11008, 100352])],
  [
    'Granite-3.1-8B',
    8.17,
    configOf('granite', [40, 4096, 32, 8, 0, 12800, 49155], { tie_word_embeddings: true }),
  ],
  ['Qwen2.5-72B', 72.7, configOf('qwen2', [80, 8192, 64, 8, 0, 29568, 152064])],
  ['Qwen2.5-VL-7B', 7.62, configOf('qwen2_5_vl', [28, 3584, 28, 4, 0, 18944, 152064])],
  [
    'Qwen1.5-MoE-A2.7B',
    14.3,
    configOf('qwen2_moe', [24, 2048, 16, 16, 0, 5632, 151936], { ...experts(60, 4, 1408), ...shared(5632) }),
  ],
  ['Qwen3-32B', 32.8, configOf('qwen3', [64, 5120, 64, 8, 128, 25600, 151936])],
  [
    'Qwen3-Coder-480B',
    480,
    configOf('qwen3_moe', [62, 6144, 96, 8, 128, 8192, 151936], experts(160, 8, 2560)),
  ],
  ['Qwen3-VL-8B', 8.2, configOf('qwen3_vl', [36, 4096, 32, 8, 128, 12288, 151936])],
  [
    'Qwen3-VL-30B-A3B',
    30.5,
    configOf('qwen3_vl_moe', [48, 2048, 32, 4, 128, 6144, 151936], experts(128, 8, 768)),
  ],
  ['Qwen3-Next-80B', 80, JSON.parse(input('02a-hybrid-by-interval.json'))],
  ['Qwen3.5-27B', 27, configOf('qwen3_5', [64, 5120, 24, 4, 256, 17408, 248320], linear(48))],
  [
    'Qwen3.5-397B',
    397,
    configOf('qwen3_5_moe', [60, 4096, 32, 2, 256, 0, 248320], {
      ...experts(512, 10, 1024),
      ...shared(1024),
      ...linear(64),
    }),
  ],
  [
    'gpt-oss-120b',
    116.8,
    configOf('gpt_oss', [36, 2880, 64, 8, 64, 2880, 201088], {
      ...experts(128, 4),
      layer_types: alternating,
    }),
  ],
  ['MiniMax-M2', 229, configOf('minimax_m2', [62, 3072, 48, 8, 128, 1536, 200064], experts(256, 8))],
  [
    'GLM-4.5-Air',
    106,
    configOf('glm4_moe', [46, 4096, 96, 8, 128, 10944, 151552], routed(128, 8, 1408, 1, 1)),
  ],
  [
    'GLM-5',
    744,
    configOf('glm_moe_dsa', [78, 6144, 64, 64, 64, 12288, 154880], {
      ...routed(256, 8, 2048, 1, 3),
      ...latent(2048, 192, 256),
      index_head_dim: 128,
      index_n_heads: 32,
    }),
  ],
  [
    'DeepSeek-V2-Lite',
    15.7,
    configOf('deepseek_v2', [27, 2048, 16, 16, 0, 10944, 102400], {
      ...routed(64, 6, 1408, 2, 1),
      ...latent(null),
    }),
  ],
  [
    'DeepSeek-V3',
    671,
    configOf('deepseek_v3', [61, 7168, 128, 128, 0, 18432, 129280], {
      ...routed(256, 8, 2048, 1, 3),
      ...latent(1536),
    }),
  ],
  [
    'Kimi-K2',
    1026,
    configOf('kimi_k2', [61, 7168, 64, 64, 0, 18432, 163840], {
      ...routed(384, 8, 2048, 1, 1),
      ...latent(1536),
    }),
  ],
];

test.each(PUBLISHED)(
  '%s has %d billion parameters, and is a server’s model as it stands',
  async (_, paramsB, config) => {
    const { model } = (await inspected(config)).figures;
    expectNear(model.paramsB, paramsB, 0.01);
    const { server } = parseScenario({
      traffic: { kind: 'open', preset: 'chat', rate: 1, seconds: 1 },
      server: { kind: 'vllm', model, gpu: { memoryGb: 5000, bandwidthGbPerS: 5000, bf16Tflops: 1000 } },
    });
    expect(modelNamed(server.model)).toMatchObject(model);
  },
);

test('no architecture is understood without a published size to check it', () => {
  expect(new Set(PUBLISHED.map(([, , config]) => config.model_type))).toEqual(
    new Set(Object.keys(ARCHITECTURES)),
  );
});

test('hybrids keep a cache only in their full layers', async () => {
  expect((await read(input('02a-hybrid-by-interval.json'))).model.kvBytesPerToken).toBe(24_576);
  expect((await read(input('04a-moe-without-intermediate-size.json'))).model).toMatchObject({
    name: 'Qwen3.5 MoE 34.6B',
    paramsB: expect.closeTo(34.63, 1),
    activeParamsB: expect.closeTo(3.43, 1),
    kvBytesPerToken: 20_480,
  });
});

test.each([
  ['02b-hybrid-by-letter-pattern.json', 'nemotron_h'],
  ['03a-experts-every-other-layer.json', 'llama4_text'],
  ['03b-top-k-and-global-heads.json', 'gemma4_text'],
  ['03c-tied-embeddings-by-default.json', 'gemma3_text'],
  ['04b-defaults-left-out.json', 'gemma3_text'],
  ['04c-infinity-in-a-list.json', 'nemotron_h'],
])('%s is refused as %s', async (name, type) => {
  await expect(read(input(name))).rejects.toThrow(`does not know the architecture "${type}"`);
});

const QWEN_MOE = PUBLISHED.find(([name]) => name === 'Qwen3-Coder-480B')[2];
test.each([
  [configOf('llama', LLAMA, { cross_attention_layers: [3, 8] }), 'sets "cross_attention_layers"'],
  [configOf('llama', LLAMA, { num_local_experts: 8 }), 'sets "num_local_experts"'],
  [configOf(undefined, LLAMA, { hybrid_override_pattern: 'M-*-' }), 'sets "hybrid_override_pattern"'],
  [configOf(undefined, LLAMA, { architectures: ['Gemma2ForCausalLM'] }), '"Gemma2ForCausalLM"'],
  [configOf('constructor', LLAMA), 'architecture "constructor"'],
  [
    configOf('llama', LLAMA, { architectures: ['LlamaForSequenceClassification'] }),
    'not a model that generates',
  ],
  [configOf('llama', LLAMA, { layer_types: Array(32).fill('sliding_attention') }), '"sliding_attention"'],
  [
    configOf('mistral', LLAMA, { sliding_window: 4096, max_position_embeddings: 32_768 }),
    'sets "sliding_window"',
  ],
  [configOf('mistral', LLAMA.with(3, 0)), '"num_key_value_heads" is missing'],
  [configOf('qwen3', LLAMA), '"head_dim" is missing'],
  [{ ...QWEN_MOE, decoder_sparse_step: 2 }, 'sets "decoder_sparse_step"'],
  [{ ...QWEN_MOE, mlp_only_layers: [0] }, 'sets "mlp_only_layers"'],
  [{ ...QWEN_MOE, num_experts_per_tok: undefined }, '"num_experts_per_tok" is missing'],
  [{ ...QWEN_MOE, num_experts_per_tok: 999 }, 'no more active experts'],
])('odd config %# is refused with its cause', async (config, cause) => {
  await expect(read(config)).rejects.toThrow(cause);
});

test.each([
  [{}, 32_768],
  [{ rope_scaling: { rope_type: 'llama3', factor: 8, original_max_position_embeddings: 8192 } }, 32_768],
  [{ rope_scaling: { type: 'yarn', factor: 4, original_max_position_embeddings: 16_384 } }, 65_536],
  [{ rope_parameters: { rope_type: 'linear', factor: 4 } }, 131_072],
  [{ rope_parameters: { rope_type: 'default' } }, 32_768],
  [{ rope_scaling: { type: 'longrope' }, original_max_position_embeddings: 4096 }, 4096],
  [{ max_position_embeddings: undefined }, undefined],
])('32,768 positions with %j allow %d tokens', async (rope, tokens) => {
  const { model } = await read(configOf('llama', LLAMA, { max_position_embeddings: 32_768, ...rope }));
  expect(model.contextTokens).toBe(tokens);
});

test.skipIf(!hasOutsideData).each([
  ['glm-5', 744, 89_856, 202_752],
  ['gpt-oss-120b', 116.8, 36_864, 131_072],
  ['kimi-k2.5', 1026, 70_272, 262_144],
  ['qwen3-235b-a22b', 235, 192_512, 40_960],
  ['qwen3.5-397b-a17b', 397, 30_720, 262_144],
])('the public config of %s is read whole', async (name, paramsB, kvBytesPerToken, contextTokens) => {
  const { model } = await read(readFileSync(outsideFile(`published/models/${name}.json`)));
  expectNear(model.paramsB, paramsB, 0.005);
  expect(model).toMatchObject({ kvBytesPerToken, contextTokens });
});
