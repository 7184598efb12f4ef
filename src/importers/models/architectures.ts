// The `model_type`s whose arithmetic is known here. The tests hold each against a published parameter count.

/** The fields that each kind of layer adds to a config. */
export const FIELDS_OF = {
  experts: [
    'num_local_experts',
    'num_experts',
    'n_routed_experts',
    'num_experts_per_tok',
    'experts_per_token',
  ],
  /** Experts have a width of their own, and may follow dense layers or run beside shared ones. */
  narrowExperts: [
    'moe_intermediate_size',
    'n_shared_experts',
    'shared_expert_intermediate_size',
    'first_k_dense_replace',
  ],
  latent: [
    'kv_lora_rank',
    'q_lora_rank',
    'qk_rope_head_dim',
    'qk_nope_head_dim',
    'qk_head_dim',
    'v_head_dim',
  ],
  indexer: ['index_head_dim', 'index_n_heads', 'index_topk', 'indexer_rope_interleave'],
  /** Most layers keep a fixed state, and those with full attention gate their output. */
  linear: [
    'full_attention_interval',
    'attn_output_gate',
    'linear_key_head_dim',
    'linear_num_key_heads',
    'linear_value_head_dim',
    'linear_num_value_heads',
    'linear_conv_kernel_dim',
    'mamba_ssm_dtype',
  ],
  sliding: ['sliding_window'],
};
export type Feature = keyof typeof FIELDS_OF;

export interface Architecture {
  name: string;
  features: Feature[];
  /** Whether a config with no `head_dim` means the hidden size over the heads. Others default to a constant. */
  derivesHeadSize: boolean;
}

const derived = (name: string, ...features: Feature[]) => ({ name, features, derivesHeadSize: true });
const stated = (name: string, ...features: Feature[]) => ({ name, features, derivesHeadSize: false });
const MOE: Feature[] = ['experts', 'narrowExperts'];

/** A text model inside a multimodal one has the same type, with "_text" after it. */
export const ARCHITECTURES: Record<string, Architecture> = {
  llama: derived('Llama'),
  mistral: derived('Mistral'),
  mixtral: derived('Mixtral', 'experts'),
  phi3: derived('Phi'),
  olmo2: derived('OLMo 2'),
  granite: derived('Granite'),
  qwen2: derived('Qwen2'),
  qwen2_5_vl: derived('Qwen2.5-VL'),
  qwen2_moe: derived('Qwen2 MoE', ...MOE),
  qwen3: stated('Qwen3'),
  qwen3_moe: stated('Qwen3 MoE', ...MOE),
  qwen3_vl: stated('Qwen3-VL'),
  qwen3_vl_moe: stated('Qwen3-VL MoE', ...MOE),
  qwen3_next: stated('Qwen3-Next', ...MOE, 'linear'),
  qwen3_5: stated('Qwen3.5', 'linear'),
  qwen3_5_moe: stated('Qwen3.5 MoE', ...MOE, 'linear'),
  gpt_oss: stated('gpt-oss', 'experts', 'sliding'),
  minimax_m2: stated('MiniMax-M2', 'experts'),
  glm4_moe: stated('GLM-4 MoE', ...MOE),
  glm_moe_dsa: stated('GLM-5', ...MOE, 'latent', 'indexer'),
  deepseek_v2: stated('DeepSeek-V2', ...MOE, 'latent'),
  deepseek_v3: stated('DeepSeek-V3', ...MOE, 'latent'),
  kimi_k2: stated('Kimi-K2', ...MOE, 'latent'),
};

/** Words that a field's name has if it bears on the size of the weights or the cache. */
const STRUCTURAL =
  /expert|moe|sparse|mamba|ssm|hybrid|linear|sliding|window|chunk_size$|layer|_rank$|head|kv|shared|cross_att|index(er)?_|block|intermediate|ffn|global|output_gate|compress/;
const READ_IN_ALL =
  /^(num_hidden_layers|num_attention_heads|num_key_value_heads|head_dim|intermediate_size|layer_types|(use_)?sliding_window)$/;
/** Settings for training, for a window that is checked apart, or for drafting layers that are not loaded unasked. */
const HARMLESS = /norm|dropout|loss|bias|mtp|nextn|^max_window_layers$|^kv_cache_(dtype|quant\w*|scheme)$/;
/** Every layer has experts. */
const HARMLESS_AT_ONE = ['moe_layer_freq', 'decoder_sparse_step'];

const isSet = (value: unknown) =>
  typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);

/** The first field that would change the arithmetic in a way that is not known for this architecture. */
export function strangeFieldIn(
  config: Record<string, unknown>,
  { features }: Architecture,
): string | undefined {
  const known = features.flatMap((feature) => FIELDS_OF[feature]);
  return Object.keys(config).find(
    (field) =>
      STRUCTURAL.test(field) &&
      isSet(config[field]) &&
      !known.includes(field) &&
      !READ_IN_ALL.test(field) &&
      !HARMLESS.test(field) &&
      !(HARMLESS_AT_ONE.includes(field) && config[field] === 1),
  );
}
