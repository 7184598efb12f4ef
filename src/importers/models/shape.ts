// From a config's counts to its parameters and its cache. Norms, biases and routers are too small to count.
import * as v from 'valibot';
import { InputError, quote } from '#text/input-error.ts';
import { expectShape, type JsonObject } from '../json.ts';
import type { Architecture } from './architectures.ts';

const FORMAT = 'a model’s config.json';
const count = (least: number) => v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(1e7));

/** A count that must be there, and one that may be absent, null or zero. */
function countsIn(config: JsonObject) {
  const read = <Schema extends v.GenericSchema>(field: string, schema: Schema) =>
    (expectShape(v.object({ [field]: schema }), config, FORMAT) as Record<string, v.InferOutput<Schema>>)[
      field
    ];
  return {
    needed: (field: string, least = 1) => read(field, count(least)),
    allNeeded: (...fields: string[]) => fields.map((field) => read(field, count(1))),
    given: (field: string) => read(field, v.nullish(count(0))) ?? 0,
  };
}

/** How many layers keep every token, and how many are linear. The rest slide. */
function layerKinds(config: JsonObject, { features }: Architecture, layers: number) {
  const other = features.includes('linear')
    ? 'linear_attention'
    : features.includes('sliding') && 'sliding_attention';
  const list = v.pipe(v.array(v.string()), v.length(layers));
  const isListed = features.includes('sliding') || config.layer_types;
  const types = isListed ? expectShape(v.object({ layer_types: list }), config, FORMAT).layer_types : null;
  const strange = types?.find((type) => type !== 'full_attention' && type !== other);
  if (strange !== undefined)
    throw new InputError(`This model has layers of type ${quote(strange)}, which Latency Lab cannot size.`);
  const full = types
    ? types.filter((type) => type !== other).length
    : Math.floor(layers / (other ? countsIn(config).needed('full_attention_interval') : 1));
  return { full, linear: other === 'linear_attention' ? layers - full : 0 };
}

interface Attention {
  /** In one layer. */
  params: number;
  kvHeads: number;
  headSize: number;
  /** What one token keeps in one layer. */
  factors: [number, string][];
}

function latentAttention(
  config: JsonObject,
  { features }: Architecture,
  hidden: number,
  heads: number,
): Attention {
  const { needed, allNeeded, given } = countsIn(config);
  const [latent, rope, plain, value] = allNeeded(
    'kv_lora_rank',
    'qk_rope_head_dim',
    'qk_nope_head_dim',
    'v_head_dim',
  );
  // Null means that queries are not compressed. Left out, it would mean the library's default.
  const queryRank = config.q_lora_rank === null ? 0 : needed('q_lora_rank', 0);
  const queries = heads * (plain + rope);
  const indexer = features.includes('indexer')
    ? needed('index_head_dim') * (queryRank * needed('index_n_heads') + hidden)
    : 0;
  return {
    params:
      (queryRank ? queryRank * (hidden + queries) : hidden * queries) +
      hidden * (latent + rope) +
      latent * heads * (plain + value) +
      heads * value * hidden +
      indexer,
    // A latent cache cannot be split between GPUs, as a single KV head cannot.
    kvHeads: 1,
    headSize: given('head_dim') || value,
    factors: [[latent + rope, 'latent numbers']],
  };
}

function groupedAttention(
  config: JsonObject,
  architecture: Architecture,
  hidden: number,
  heads: number,
): Attention {
  const { needed, given } = countsIn(config);
  const kvHeads = needed('num_key_value_heads');
  const isDerived = architecture.derivesHeadSize && !given('head_dim') && hidden % heads === 0;
  const headSize = isDerived ? hidden / heads : needed('head_dim');
  const isGated = architecture.features.includes('linear') && config.attn_output_gate !== false;
  return {
    params: hidden * headSize * (heads * (isGated ? 3 : 2) + 2 * kvHeads),
    kvHeads,
    headSize,
    factors: [
      [2, '(key and value)'],
      [kvHeads, 'KV heads'],
      [headSize, 'numbers'],
    ],
  };
}

function feedForward(config: JsonObject, { features }: Architecture, layers: number) {
  const { needed, given } = countsIn(config);
  const experts = features.includes('experts')
    ? given('num_local_experts') || given('n_routed_experts') || needed('num_experts')
    : 1;
  const activeExperts = features.includes('experts') ? needed('num_experts_per_tok') : 1;
  const width = needed(features.includes('narrowExperts') ? 'moe_intermediate_size' : 'intermediate_size');
  // DeepSeek's layout always has these two counts, and the library's defaults for them are not zero.
  const layoutCount = (field: string) => (given('n_routed_experts') ? needed(field, 0) : given(field));
  const denseLayers = Math.min(layers, layoutCount('first_k_dense_replace'));
  const sharedWidth =
    features.includes('linear') && experts > 1
      ? needed('shared_expert_intermediate_size', 0)
      : layoutCount('n_shared_experts') * width + given('shared_expert_intermediate_size');
  const denseWidths = denseLayers && denseLayers * needed('intermediate_size');
  return {
    experts,
    activeExperts,
    width,
    /** Summed over the layers, with `used` experts in each. */
    widthsWith: (used: number) => denseWidths + (layers - denseLayers) * (used * width + sharedWidth),
  };
}

export function shapeOf(config: JsonObject, architecture: Architecture) {
  const { needed, allNeeded } = countsIn(config);
  const [layers, hiddenSize, heads, vocabulary] = allNeeded(
    'num_hidden_layers',
    'hidden_size',
    'num_attention_heads',
    'vocab_size',
  );
  const { tie_word_embeddings: isTied } = expectShape(
    v.object({ tie_word_embeddings: v.nullish(v.boolean()) }),
    config,
    FORMAT,
  );
  const { full, linear } = layerKinds(config, architecture, layers);
  const attentionOf = architecture.features.includes('latent') ? latentAttention : groupedAttention;
  const attention = attentionOf(config, architecture, hiddenSize, heads);
  const { experts, activeExperts, width, widthsWith } = feedForward(config, architecture, layers);
  const linearWidth =
    linear &&
    2 * needed('linear_key_head_dim') * needed('linear_num_key_heads') +
      3 * needed('linear_value_head_dim') * needed('linear_num_value_heads');
  function billions(used: number): number {
    const widths = linear * linearWidth + 3 * widthsWith(used) + (isTied ? 1 : 2) * vocabulary;
    return Number((((layers - linear) * attention.params + hiddenSize * widths) / 1e9).toFixed(3));
  }
  const factors: [number, string][] = [
    [full, full < layers ? 'full-attention layers' : 'layers'],
    ...attention.factors,
    [2, 'bytes'],
  ];
  return {
    shape: {
      layers,
      hiddenSize,
      heads,
      kvHeads: attention.kvHeads,
      headSize: attention.headSize,
      intermediateSize: width,
      vocabulary,
      experts,
      activeExperts,
      paramsB: billions(experts),
      activeParamsB: billions(activeExperts),
      kvBytesPerToken: factors.reduce((product, [factor]) => product * factor, 1),
    },
    fullLayers: full,
    kvArithmetic: factors.map((factor) => factor.join(' ')).join(' × '),
  };
}
