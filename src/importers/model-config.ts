// A Hugging Face config.json. No such file states a parameter count, so it is worked out from the shape.
import * as v from 'valibot';
import { expectShape, isObject, type JsonObject } from './json.ts';

const size = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(1e7));
const maybe = v.nullish(v.pipe(v.number(), v.integer(), v.minValue(0)));
const schema = v.object({
  num_hidden_layers: size,
  hidden_size: size,
  num_attention_heads: size,
  intermediate_size: size,
  vocab_size: size,
  num_key_value_heads: maybe,
  head_dim: maybe,
  tie_word_embeddings: v.nullish(v.boolean()),
  attn_output_gate: v.nullish(v.boolean()),
  layer_types: v.nullish(v.array(v.string())),
  num_local_experts: maybe,
  num_experts: maybe,
  n_routed_experts: maybe,
  num_experts_per_tok: maybe,
  n_shared_experts: maybe,
  moe_intermediate_size: maybe,
  shared_expert_intermediate_size: maybe,
  first_k_dense_replace: maybe,
  kv_lora_rank: maybe,
  q_lora_rank: maybe,
  qk_rope_head_dim: maybe,
  qk_nope_head_dim: maybe,
  v_head_dim: maybe,
  linear_key_head_dim: maybe,
  linear_num_key_heads: maybe,
  linear_value_head_dim: maybe,
  linear_num_value_heads: maybe,
});
type Config = v.InferOutput<typeof schema>;

export const textConfigOf = (file: JsonObject): JsonObject =>
  isObject(file.text_config) ? { ...file, ...file.text_config } : file;

function attentionParams(config: Config, kvHeads: number, headSize: number): number {
  const {
    hidden_size: hidden,
    num_attention_heads: heads,
    kv_lora_rank: latent,
    q_lora_rank: queryRank,
  } = config;
  if (!latent) return hidden * headSize * (heads * (config.attn_output_gate ? 3 : 2) + 2 * kvHeads);
  const [rope, plain, value] = [
    config.qk_rope_head_dim ?? 0,
    config.qk_nope_head_dim ?? headSize,
    config.v_head_dim ?? headSize,
  ];
  const queries = heads * (plain + rope);
  return (
    (queryRank ? queryRank * (hidden + queries) : hidden * queries) +
    hidden * (latent + rope) +
    latent * heads * (plain + value) +
    heads * value * hidden
  );
}

export function readModelConfig(file: JsonObject) {
  const config = expectShape(schema, textConfigOf(file), 'a model’s config.json');
  const {
    num_hidden_layers: layers,
    hidden_size: hiddenSize,
    num_attention_heads: heads,
    intermediate_size: intermediateSize,
    vocab_size: vocabulary,
    kv_lora_rank: latent,
  } = config;
  const kvHeads = config.num_key_value_heads || heads;
  const headSize = config.head_dim || config.v_head_dim || Math.round(hiddenSize / heads);
  const layersOf = (type: string) => config.layer_types?.filter((each) => each === type).length ?? 0;
  const [linearLayers, slidingLayers] = [layersOf('linear_attention'), layersOf('sliding_attention')];
  const fullLayers = layers - linearLayers - slidingLayers;

  const experts = config.num_local_experts || config.num_experts || config.n_routed_experts || 1;
  const activeExperts = Math.min(experts, config.num_experts_per_tok || 1);
  const expertSize = (experts > 1 && config.moe_intermediate_size) || intermediateSize;
  const sharedSize =
    (config.n_shared_experts ?? 0) * expertSize + (config.shared_expert_intermediate_size ?? 0);
  const denseLayers = config.first_k_dense_replace ?? 0;
  const linearWidth =
    2 * (config.linear_key_head_dim ?? 0) * (config.linear_num_key_heads ?? 0) +
    3 * (config.linear_value_head_dim ?? 0) * (config.linear_num_value_heads ?? 0);
  const billions = (count: number) =>
    ((layers - linearLayers) * attentionParams(config, kvHeads, headSize) +
      linearLayers * hiddenSize * linearWidth +
      3 *
        hiddenSize *
        (denseLayers * intermediateSize + (layers - denseLayers) * (count * expertSize + sharedSize)) +
      (config.tie_word_embeddings ? 1 : 2) * vocabulary * hiddenSize) /
    1e9;

  const factors: [number, string][] = latent
    ? [
        [layers, 'layers'],
        [latent + (config.qk_rope_head_dim ?? 0), 'latent numbers'],
        [2, 'bytes'],
      ]
    : [
        [2, '(key and value)'],
        [fullLayers, fullLayers < layers ? 'full-attention layers' : 'layers'],
        [kvHeads, 'KV heads'],
        [headSize, 'numbers'],
        [2, 'bytes'],
      ];
  return {
    kind: 'model' as const,
    /** A latent cache cannot be split between GPUs, as a single KV head cannot. */
    model: {
      layers,
      hiddenSize,
      heads,
      kvHeads: latent ? 1 : kvHeads,
      headSize,
      intermediateSize,
      vocabulary,
      experts,
      activeExperts,
      paramsB: Number(billions(experts).toFixed(3)),
      activeParamsB: Number(billions(activeExperts).toFixed(3)),
      kvBytesPerToken: factors.reduce((product, [factor]) => product * factor, 1),
    },
    kvArithmetic: factors.map((factor) => factor.join(' ')).join(' × '),
    notes: [
      ...(fullLayers < layers
        ? [`Its other ${layers - fullLayers} layers keep a fixed amount for each request, which is left out.`]
        : []),
      ...('vision_config' in file ? ['Only the text model is counted, not the vision encoder.'] : []),
      ...('quantization_config' in file
        ? ['The checkpoint is already quantized: choose the weights to match.']
        : []),
    ],
  };
}

export type ModelConfig = ReturnType<typeof readModelConfig>;
