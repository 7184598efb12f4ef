import * as v from 'valibot';
import {
  fields,
  type Filled,
  flag,
  kinds,
  numberFrom,
  oneOf,
  positiveNumber,
  wholeNumber,
} from '../fields.ts';
import { MAX_CONCURRENCY, MAX_REPLICAS, MAX_SECONDS, MAX_TOKENS_PER_REQUEST } from '../limits.ts';

const orOff = <Schema extends v.GenericSchema>(schema: Schema) => v.optional(v.nullable(schema));

export const clientsSchema = fields({
  timeoutMs: orOff(positiveNumber(1e9)),
  cancels: v.optional(flag),
  retries: v.optional(wholeNumber(0, 10)),
  backoff: v.optional(oneOf(['immediate', 'exponential', 'jitter'])),
  backoffMs: v.optional(numberFrom(0, 600_000)),
  retryBudget: orOff(numberFrom(0, 10)),
});

const autoscaler = v.pipe(
  fields({
    signal: oneOf(['gpu-utilisation', 'waiting', 'in-flight', 'kv-usage']),
    target: positiveNumber(1e6),
    minReplicas: v.optional(wholeNumber(1, MAX_REPLICAS)),
    maxReplicas: wholeNumber(1, MAX_REPLICAS),
    coldStartSeconds: v.optional(numberFrom(0, 86_400)),
  }),
  v.check(
    ({ minReplicas = 1, maxReplicas }) => minReplicas <= maxReplicas,
    'an autoscaler with minReplicas no greater than maxReplicas',
  ),
  v.check(
    ({ signal, target }) => target <= 1 || signal === 'waiting' || signal === 'in-flight',
    'an autoscaler whose target for a share runs from 0 to 1',
  ),
);

const when = { atSeconds: numberFrom(0, MAX_SECONDS), seconds: v.optional(numberFrom(0, MAX_SECONDS)) };
const replica = v.optional(wholeNumber(1, MAX_REPLICAS));

const fault = kinds([
  fields({ kind: v.literal('lost-replica'), ...when, replica }),
  fields({ kind: v.literal('slow-clocks'), ...when, replica, clockShare: numberFrom(0.05, 1) }),
  fields({
    kind: oneOf(['longer-prompts', 'longer-answers']),
    ...when,
    factor: numberFrom(0.01, 100),
    share: v.optional(numberFrom(0, 1)),
  }),
  fields({ kind: v.literal('cold-cache'), ...when }),
]);

export const fleetSchema = fields({
  routing: v.optional(oneOf(['round-robin', 'least-load', 'prefix-affinity'])),
  maxConcurrent: orOff(wholeNumber(1, MAX_CONCURRENCY)),
  maxPromptTokens: orOff(wholeNumber(1, MAX_TOKENS_PER_REQUEST)),
  streamFailureShare: v.optional(numberFrom(0, 1)),
  autoscaler: orOff(autoscaler),
  faults: v.optional(v.pipe(v.array(fault, 'a list'), v.maxLength(100, 'a list of at most 100 faults'))),
});

export type ClientSettings = Filled<v.InferInput<typeof clientsSchema>>;
export type AutoscalerSettings = Filled<v.InferInput<typeof autoscaler>>;
export type Fault = v.InferInput<typeof fault>;
export type FleetSettings = Omit<Filled<v.InferInput<typeof fleetSchema>>, 'autoscaler'> & {
  autoscaler: AutoscalerSettings | null;
};
