import * as v from 'valibot';
import { termsSchema } from '#grading/credit.ts';

export const PROGRESS_VERSION = 2;

// Version 2 only adds to version 1, so an older entry is read as it stands.
const stamp = { version: v.picklist([1, PROGRESS_VERSION]), key: v.string(), atMs: v.number() };
const onVariant = {
  ...stamp,
  /** The record that it belongs to: the exercise's id, perhaps after a place such as `practice/`. */
  exercise: v.string(),
  /** Which exercise it is, where the record's name does not say: a team's own. */
  subject: v.optional(v.string()),
  revision: v.number(),
  seed: v.number(),
};
// Its shape depends on the exercise, whose field and grader each check it.
const answer = v.unknown();

/** One thing the learner did. Only drafts are ever replaced, so two records merge without conflict. */
export const entrySchema = v.variant('kind', [
  v.object({
    kind: v.literal('attempt'),
    ...onVariant,
    answer,
    right: v.boolean(),
    credit: v.optional(v.number()),
    fingerprint: v.optional(v.number()),
    keyprint: v.optional(v.number()),
    terms: v.optional(termsSchema),
  }),
  v.object({ kind: v.literal('solution'), ...onVariant, terms: v.optional(termsSchema) }),
  v.object({ kind: v.literal('draft'), ...onVariant, answer }),
  // An import writes `solved` where the other device's history would have undone a success.
  v.object({ kind: v.picklist(['deal', 'hint', 'solved']), ...onVariant }),
  v.object({
    kind: v.literal('prediction'),
    ...stamp,
    prediction: v.string(),
    guess: v.nullable(v.number()),
  }),
  v.object({
    kind: v.literal('learner'),
    ...stamp,
    assignment: v.string(),
    /** Left out by the entry that begins a learner, whose own key is their id. */
    learner: v.optional(v.string()),
    name: v.string(),
  }),
]);

export type Entry = v.InferOutput<typeof entrySchema>;
export type ExerciseEntry = Extract<Entry, { exercise: string }>;

type Unstamped<Each> = Each extends Entry ? Omit<Each, keyof typeof stamp> : never;
export type NewEntry = Unstamped<Entry>;
