import * as v from 'valibot';
import { fields, kinds, numberFrom, wholeNumber } from '../fields.ts';
import { MAX_CONCURRENCY } from '../limits.ts';

export const serverSchema = kinds([
  fields({
    kind: v.literal('slots'),
    slots: wholeNumber(1, MAX_CONCURRENCY),
    paramsB: v.optional(numberFrom(0.001, 10_000), 8),
  }),
]);

export type Server = v.InferOutput<typeof serverSchema>;
export type SlotsServer = Extract<Server, { kind: 'slots' }>;
