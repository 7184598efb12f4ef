import * as v from 'valibot';

export const PROGRESS_VERSION = 1;

const stamp = { version: v.literal(PROGRESS_VERSION), key: v.string(), atMs: v.number() };
const onVariant = { ...stamp, exercise: v.string(), revision: v.number(), seed: v.number() };
// Its shape depends on the exercise, whose field and grader each check it.
const answer = v.unknown();

/** One thing the learner did. Entries are only ever added, so two records merge without conflict. */
export const entrySchema = v.variant('kind', [
  v.object({
    kind: v.literal('attempt'),
    ...onVariant,
    answer,
    right: v.boolean(),
    credit: v.optional(v.number()),
    fingerprint: v.optional(v.number()),
    keyprint: v.optional(v.number()),
  }),
  v.object({ kind: v.literal('draft'), ...onVariant, answer }),
  v.object({ kind: v.picklist(['deal', 'hint', 'solution']), ...onVariant }),
  v.object({
    kind: v.literal('prediction'),
    ...stamp,
    prediction: v.string(),
    guess: v.nullable(v.number()),
  }),
]);

export type Entry = v.InferOutput<typeof entrySchema>;

type Unstamped<Each> = Each extends Entry ? Omit<Each, keyof typeof stamp> : never;
export type NewEntry = Unstamped<Entry>;
