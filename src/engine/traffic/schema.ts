import * as v from 'valibot';
import {
  fields,
  type Filled,
  keyOf,
  kinds,
  nameOr,
  numberFrom,
  oneOf,
  positiveNumber,
  wholeNumber,
} from '../fields.ts';
import { MAX_CONCURRENCY, MAX_REQUESTS, MAX_SECONDS, MAX_TOKENS_PER_REQUEST } from '../limits.ts';
import { PRESETS } from './presets.ts';

const MAX_RATE = 1e9;
const tokens = wholeNumber(1, MAX_TOKENS_PER_REQUEST);

const percentilePoints = v.pipe(
  v.array(
    v.strictTuple([numberFrom(0, 100), numberFrom(1, MAX_TOKENS_PER_REQUEST)], '[percentile, tokens]'),
    'a list',
  ),
  v.check(
    (points) =>
      points[0]?.[0] === 0 &&
      points.at(-1)?.[0] === 100 &&
      points.every(([p, n], i) => i === 0 || (p > points[i - 1][0] && n >= points[i - 1][1])),
    'rising [percentile, tokens] pairs from percentile 0 to 100',
  ),
);

const distribution = kinds([
  fields({ kind: v.literal('lognormal'), median: tokens, sigma: numberFrom(0, 3), max: v.optional(tokens) }),
  fields({ kind: v.literal('exponential'), mean: tokens }),
  v.pipe(
    fields({ kind: v.literal('uniform'), min: tokens, max: tokens }),
    v.check(({ min, max }) => min <= max, 'a range with min no greater than max'),
  ),
  fields({ kind: v.literal('percentiles'), points: percentilePoints }),
]);

const length = nameOr(tokens, distribution);

const everyKind = {
  maxTokens: v.optional(tokens),
  upstreamMs: v.optional(numberFrom(0, 600_000)),
};

const generated = {
  preset: v.optional(keyOf(PRESETS)),
  promptTokens: v.optional(length),
  outputTokens: v.optional(length),
  sharedPrefix: v.optional(v.nullable(fields({ groups: wholeNumber(1, 1e6), tokens }))),
  ...everyKind,
};

const rateChanges = v.pipe(
  v.array(fields({ atSeconds: numberFrom(0, MAX_SECONDS), rate: numberFrom(0, MAX_RATE) }), 'a list'),
  v.check(
    (changes) => changes.every((change, i) => i === 0 || change.atSeconds > changes[i - 1].atSeconds),
    'in rising order of atSeconds',
  ),
);

export type TraceRow = [
  arrivalMs: number,
  promptTokens: number,
  outputTokens: number,
  prefixGroup?: number | string,
  prefixTokens?: number,
];

const traceRow = v.pipe(
  v.strictTuple(
    [
      numberFrom(0, MAX_SECONDS * 1000),
      tokens,
      tokens,
      v.optional(v.union([v.number(), v.string()], 'a number or a name')),
      v.optional(wholeNumber(0, MAX_TOKENS_PER_REQUEST)),
    ],
    '[arrival ms, prompt tokens, output tokens], then optionally a prefix group and its length',
  ),
  v.check(
    ([, prompt, , group, prefix]) => (group === undefined ? true : prefix !== undefined && prefix <= prompt),
    'a row whose prefix group is followed by a length no greater than the prompt',
  ),
  // The tuple comes back padded with undefined, which JSON would write as null.
  v.transform((row) => row.slice(0, row[3] === undefined ? 3 : 5)),
) as unknown as v.GenericSchema<TraceRow>;

export const trafficSchema = kinds([
  fields({
    kind: v.literal('open'),
    rate: positiveNumber(MAX_RATE),
    seconds: positiveNumber(MAX_SECONDS),
    arrivals: v.optional(oneOf(['poisson', 'even', 'bursty'])),
    gapCv: v.optional(numberFrom(1, 15)),
    rateChanges: v.optional(rateChanges),
    ...generated,
  }),
  fields({
    kind: v.literal('closed'),
    concurrency: wholeNumber(1, MAX_CONCURRENCY),
    requests: wholeNumber(1, MAX_REQUESTS),
    ...generated,
  }),
  fields({
    kind: v.literal('trace'),
    requests: v.pipe(
      v.array(traceRow, 'a list of rows'),
      v.check((rows) => rows.length > 0 && rows.length <= MAX_REQUESTS, 'a list of 1 to 10 million rows'),
    ),
    ...everyKind,
  }),
]);

export type TrafficInput = v.InferInput<typeof trafficSchema>;
type WithoutPreset<Each> = Each extends unknown ? Omit<Each, 'preset'> : never;
export type Traffic = WithoutPreset<Filled<TrafficInput>>;
export type OpenTraffic = Extract<Traffic, { kind: 'open' }>;
export type Length = v.InferOutput<typeof length>;
