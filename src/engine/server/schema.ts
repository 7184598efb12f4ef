import * as v from 'valibot';
import {
  fields,
  type Filled,
  flag,
  keyOf,
  kinds,
  nameOr,
  numberFrom,
  oneOf,
  text,
  wholeNumber,
} from '../fields.ts';
import { FAMILIES, GPUS } from '../hardware/gpus.ts';
import { MODELS } from '../hardware/models.ts';
import { KV_BYTES, WEIGHT_BYTES } from '../hardware/precisions.ts';
import { MAX_BATCHED_TOKENS, MAX_CONCURRENCY, MAX_REPLICAS } from '../limits.ts';

const billions = numberFrom(0.001, 10_000);
const share = numberFrom(0.001, 2);
const microseconds = numberFrom(0, 1e6);
const contextTokens = wholeNumber(16, 1e9);
const dollars = numberFrom(0, 10_000);

export const customModel = v.pipe(
  fields({
    name: v.optional(text(80)),
    layers: wholeNumber(1, 1000),
    hiddenSize: wholeNumber(1, 1e6),
    heads: wholeNumber(1, 1e4),
    kvHeads: v.optional(wholeNumber(1, 1e4)),
    headSize: v.optional(wholeNumber(1, 1e4)),
    intermediateSize: wholeNumber(1, 1e7),
    vocabulary: wholeNumber(1, 1e7),
    experts: v.optional(wholeNumber(1, 1e4)),
    activeExperts: v.optional(wholeNumber(1, 1e4)),
    paramsB: v.optional(billions),
    activeParamsB: v.optional(billions),
    kvBytesPerToken: v.optional(wholeNumber(1, 1e9)),
    contextTokens: v.optional(contextTokens),
  }),
  v.check(
    ({ experts = 1, activeExperts = 1, paramsB = Infinity, activeParamsB = 0, heads, kvHeads = heads }) =>
      activeExperts <= experts && activeParamsB <= paramsB && kvHeads <= heads,
    'a model with no more active experts, active parameters or KV heads than it has in all',
  ),
);

const customGpu = fields({
  name: v.optional(text(80)),
  family: v.optional(oneOf([...FAMILIES])),
  memoryGb: numberFrom(1, 1e5),
  bandwidthGbPerS: numberFrom(1, 1e6),
  bf16Tflops: numberFrom(0.1, 1e6),
  fp8Tflops: v.optional(v.nullable(numberFrom(0.1, 1e6))),
  linkGbPerS: v.optional(numberFrom(0.1, 1e5)),
});

const efficiency = fields({
  weightsShare: v.optional(share),
  cacheShare: v.optional(share),
  matmulShare: v.optional(share),
  attentionShare: v.optional(share),
  linkShare: v.optional(share),
  layerUs: v.optional(microseconds),
  syncUs: v.optional(microseconds),
  sequenceUs: v.optional(microseconds),
});

const speculation = fields({
  drafts: wholeNumber(1, 15),
  acceptance: numberFrom(0, 1),
  draftCost: v.optional(numberFrom(0, 1)),
});

const replicas = v.optional(wholeNumber(1, MAX_REPLICAS));

const stepServer = fields({
  kind: oneOf(['vllm', 'tgi', 'static']),
  model: nameOr(keyOf(MODELS), customModel),
  gpu: nameOr(keyOf(GPUS), customGpu),
  gpuCount: v.optional(wholeNumber(1, 64)),
  replicas,
  weights: v.optional(keyOf(WEIGHT_BYTES)),
  kvCache: v.optional(keyOf(KV_BYTES)),
  maxSeqs: v.optional(wholeNumber(1, MAX_CONCURRENCY)),
  maxBatchedTokens: v.optional(wholeNumber(16, MAX_BATCHED_TOKENS)),
  memoryShare: v.optional(numberFrom(0.1, 1)),
  kvTokens: v.optional(v.nullable(wholeNumber(16, 1e10))),
  maxContextTokens: v.optional(v.nullable(contextTokens)),
  prefixCaching: v.optional(flag),
  speculation: v.optional(v.nullable(speculation)),
  dollarsPerGpuHour: v.optional(v.nullable(dollars)),
  efficiency: v.optional(efficiency),
});

const slotsServer = fields({
  kind: v.literal('slots'),
  slots: wholeNumber(1, MAX_CONCURRENCY),
  paramsB: v.optional(billions),
  replicas,
});

export const serverSchema = v.pipe(
  kinds([slotsServer, stepServer]),
  v.check(
    (server) => server.kind !== 'tgi' || !server.speculation,
    'vllm or static to use speculation (TGI then schedules without chunking, which is not modelled)',
  ),
);

export type StepServerInput = v.InferInput<typeof stepServer>;
export type SlotsServer = Filled<v.InferInput<typeof slotsServer>>;
export type StepServer = Omit<Filled<StepServerInput>, 'speculation'> & {
  speculation: Filled<v.InferInput<typeof speculation>> | null;
};
export type Server = SlotsServer | StepServer;
