// A Hugging Face config.json. No such file states a parameter count, so it is worked out from the shape.
import * as v from 'valibot';
import { customModel } from '#engine/server/schema.ts';
import { formatFigure, formatNumber } from '#text/format.ts';
import { InputError, quote } from '#text/input-error.ts';
import { isObject, type JsonObject } from '../json.ts';
import { type Architecture, ARCHITECTURES, strangeFieldIn } from './architectures.ts';
import { contextTokensOf } from './context-limit.ts';
import { shapeOf } from './shape.ts';

const BY_HAND = 'Give its sizes yourself, as server.model in a scenario.';

const textConfigOf = (file: JsonObject): JsonObject =>
  isObject(file.text_config)
    ? { model_type: file.model_type, tie_word_embeddings: file.tie_word_embeddings, ...file.text_config }
    : file;

export const isModelConfig = (file: JsonObject): boolean =>
  ['hidden_size', 'num_hidden_layers', 'model_type', 'text_config', 'architectures'].some(
    (key) => key in file,
  );

/** With no type and no class, the fields are taken as Llama's, and any others are refused. */
function typeOf(config: JsonObject, className: unknown): string {
  const named = config.model_type ?? className ?? 'llama';
  const type = String(named)
    .replace(/_text$/, '')
    .replace('LlamaForCausalLM', 'llama');
  if (!Object.hasOwn(ARCHITECTURES, type))
    throw new InputError(
      `Latency Lab does not know the architecture ${quote(named)}, so it cannot work out this model’s size. ${BY_HAND}`,
    );
  if (className !== undefined && !/(ForCausalLM|ForConditionalGeneration)$/.test(String(className)))
    throw new InputError(
      `${quote(className)} is not a model that generates text, so it cannot be simulated.`,
    );
  return type;
}

/** A window that no request can outgrow changes nothing. Qwen's is off unless a flag turns it on. */
function hasWindow(config: JsonObject, type: string, contextTokens = Infinity): boolean {
  const isOn = config.use_sliding_window ?? !type.startsWith('qwen');
  return Boolean(isOn && config.sliding_window) && Number(config.sliding_window) < contextTokens;
}

function checkFields(
  config: JsonObject,
  type: string,
  architecture: Architecture,
  contextTokens?: number,
): void {
  const slides = !architecture.features.includes('sliding') && hasWindow(config, type, contextTokens);
  const field = strangeFieldIn(config, architecture) ?? (slides ? 'sliding_window' : undefined);
  if (field)
    throw new InputError(
      `This ${quote(type)} model sets ${quote(field)}, which changes its size or its cache in a way that Latency Lab does not know. ${BY_HAND}`,
    );
}

export function readModelConfig(file: JsonObject) {
  const written = textConfigOf(file);
  const [className] = [file.architectures ?? []].flat();
  const type = typeOf(written, className);
  const architecture = ARCHITECTURES[type];
  const contextTokens = contextTokensOf(written);
  checkFields(written, type, architecture, contextTokens);
  // Llama's first configs came before grouped attention.
  const isUngrouped = type === 'llama' && (written.num_key_value_heads ?? null) === null;
  const config = isUngrouped ? { ...written, num_key_value_heads: written.num_attention_heads } : written;
  const { shape, fullLayers, kvArithmetic } = shapeOf(config, architecture);

  const isNamed = (written.model_type ?? className) !== undefined;
  const model = {
    name: `${isNamed ? architecture.name : 'Model'} ${formatFigure(shape.paramsB)}B`,
    ...shape,
    ...(contextTokens && { contextTokens }),
  };
  const [issue] = v.safeParse(customModel, model).issues ?? [];
  if (issue)
    throw new InputError(
      `This config cannot be simulated: ${v.getDotPath(issue) ?? 'it'} must be ${issue.message}. Check its counts.`,
    );

  const notes = [
    isNamed
      ? `It was read as the architecture ${quote(type)}.`
      : 'It names no model_type, so its layers are taken to be Llama’s.',
    isUngrouped &&
      'It gives no num_key_value_heads, which for Llama means that every head has its own cache.',
    (written.tie_word_embeddings ?? null) === null &&
      'It does not tie its embeddings, so two vocabulary tables are counted.',
    fullLayers < shape.layers &&
      `Its other ${formatNumber(shape.layers - fullLayers)} layers keep a fixed amount for each request, which is left out.`,
    architecture.features.includes('indexer') &&
      'Its sparse attention is not modelled: the index’s own cache is left out, and long prompts will be simulated too slow.',
    !contextTokens && 'It gives no max_position_embeddings, so no request will be refused as too long.',
    'vision_config' in file && 'Only the text model is counted, not the vision encoder.',
    Boolean(file.quantization_config ?? written.quantization_config) &&
      'The checkpoint is already quantized: choose the weights to match.',
  ];
  return {
    kind: 'model' as const,
    model,
    kvArithmetic,
    notes: notes.filter((note) => typeof note === 'string'),
  };
}

export type ModelConfig = ReturnType<typeof readModelConfig>;
