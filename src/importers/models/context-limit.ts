import * as v from 'valibot';
import { expectShape, type JsonObject } from '../json.ts';

const tokens = v.nullish(v.pipe(v.number(), v.integer(), v.minValue(1)));
const rope = v.nullish(
  v.object({
    rope_type: v.nullish(v.string()),
    type: v.nullish(v.string()),
    factor: v.nullish(v.pipe(v.number(), v.minValue(1))),
    original_max_position_embeddings: tokens,
  }),
);
const schema = v.object({
  max_position_embeddings: tokens,
  original_max_position_embeddings: tokens,
  model_max_length: tokens,
  rope_scaling: rope,
  rope_parameters: rope,
});

/** The longest request that vLLM allows unless told otherwise. Undefined if the config does not say. */
export function contextTokensOf(file: JsonObject): number | undefined {
  const config = expectShape(schema, file, 'a model’s config.json');
  const stated = config.model_max_length ?? config.max_position_embeddings ?? undefined;
  const scaling = config.rope_scaling ?? config.rope_parameters;
  const type = scaling?.rope_type ?? scaling?.type;
  // LongRoPE is held to its first length, where short prompts are answered best.
  if (type === 'longrope' || type === 'su') return config.original_max_position_embeddings ?? stated;
  if (type === 'llama3') return stated;
  const base = type === 'yarn' ? (scaling?.original_max_position_embeddings ?? stated) : stated;
  return base && Math.floor(base * (scaling?.factor ?? 1));
}
