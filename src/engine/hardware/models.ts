export interface ModelShape {
  name: string;
  layers: number;
  hiddenSize: number;
  heads: number;
  kvHeads: number;
  headSize: number;
  intermediateSize: number;
  vocabulary: number;
  experts: number;
  activeExperts: number;
  /** The most tokens in one request, prompt and answer together. A custom model need not say. */
  contextTokens?: number;
}

export interface Model extends ModelShape {
  paramsB: number;
  /** The parameters that one token passes through. Fewer than all in a mixture of experts. */
  activeParamsB: number;
  /** With a 16-bit cache. */
  kvBytesPerToken: number;
}

/** Keys and values, at two bytes each, when every layer attends to every token. */
export const plainKvBytesPerToken = ({ layers, kvHeads, headSize }: ModelShape): number =>
  2 * layers * kvHeads * headSize * 2;

/** Sizes follow from the shape, as for Llama, unless they are given. */
export function modelOf(shape: ModelShape & Partial<Model>): Model {
  const { layers, hiddenSize, heads, kvHeads, headSize } = shape;
  const attention = 2 * hiddenSize * headSize * (heads + kvHeads);
  const expert = 3 * hiddenSize * shape.intermediateSize;
  const embeddings = 2 * shape.vocabulary * hiddenSize;
  const billions = (experts: number) => (layers * (attention + experts * expert) + embeddings) / 1e9;
  return {
    paramsB: billions(shape.experts),
    activeParamsB:
      shape.experts === shape.activeExperts && shape.paramsB ? shape.paramsB : billions(shape.activeExperts),
    kvBytesPerToken: plainKvBytesPerToken(shape),
    ...shape,
  };
}

type Row = [
  layers: number,
  hidden: number,
  heads: number,
  kvHeads: number,
  intermediate: number,
  vocabulary: number,
  context: number,
];

const model = (
  name: string,
  [layers, hiddenSize, heads, kvHeads, intermediateSize, vocabulary, contextTokens]: Row,
  activeExperts = 1,
  experts = 1,
) =>
  modelOf({
    name,
    layers,
    hiddenSize,
    heads,
    kvHeads,
    headSize: 128,
    intermediateSize,
    vocabulary,
    experts,
    activeExperts,
    contextTokens,
  });

// Sources: docs/simulator.md.
export const MODELS = {
  'llama-3.1-8b': model('Llama-3.1-8B', [32, 4096, 32, 8, 14336, 128256, 131072]),
  'llama-2-13b': model('Llama-2-13B', [40, 5120, 40, 40, 13824, 32000, 4096]),
  'llama-3.1-70b': model('Llama-3.1-70B', [80, 8192, 64, 8, 28672, 128256, 131072]),
  'qwen2.5-7b': model('Qwen2.5-7B', [28, 3584, 28, 4, 18944, 152064, 32768]),
  'qwen2.5-32b': model('Qwen2.5-32B', [64, 5120, 40, 8, 27648, 152064, 32768]),
  'mistral-7b': model('Mistral-7B-v0.3', [32, 4096, 32, 8, 14336, 32768, 32768]),
  'mixtral-8x7b': model('Mixtral-8x7B', [32, 4096, 32, 8, 14336, 32000, 32768], 2, 8),
  'qwen3-30b-a3b': model('Qwen3-30B-A3B', [48, 2048, 32, 4, 768, 151936, 40960], 8, 128),
};

export type ModelId = keyof typeof MODELS;
