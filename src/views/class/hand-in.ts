import * as v from 'valibot';
import { termsSchema } from '#grading/credit.ts';
import { parseJson } from '#importers/json.ts';
import { readText } from '#importers/read-text.ts';
import { InputError } from '#text/input-error.ts';
import {
  assignmentSchema,
  HAND_IN_FORMAT,
  HAND_IN_VERSION,
  itemsOf,
  MOST_DEALS,
  MOST_HAND_IN_BYTES,
  parseVersioned,
} from './assignment.ts';

const MOST_EVENTS = 3000;

const name = v.pipe(v.string(), v.trim(), v.minLength(1), v.maxLength(200));
const onVariant = {
  exercise: v.string(),
  revision: v.number(),
  seed: v.number(),
  atMs: v.optional(v.number()),
  terms: v.optional(termsSchema),
};
// Version 2 only adds to version 1.
const handInSchema = v.object({
  format: v.literal(HAND_IN_FORMAT),
  version: v.picklist([1, HAND_IN_VERSION]),
  name,
  learner: v.optional(v.object({ id: name, dealtAs: name, othersInBrowser: v.number() })),
  savedAtMs: v.number(),
  assignment: assignmentSchema,
  /** Each exercise's in the order they happened. */
  events: v.pipe(
    v.array(
      v.variant('kind', [
        v.object({
          kind: v.literal('attempt'),
          ...onVariant,
          answer: v.unknown(),
          fingerprint: v.optional(v.number()),
          keyprint: v.optional(v.number()),
          /** Never a score: the answer is always marked again, and the two are compared. */
          mark: v.optional(v.number()),
        }),
        v.object({ kind: v.picklist(['solution', 'solved']), ...onVariant }),
      ]),
    ),
    v.maxLength(MOST_EVENTS),
  ),
});
export type HandIn = v.InferOutput<typeof handInSchema>;
export type HandInEvent = HandIn['events'][number];

export const dealtAsOf = ({ learner, name }: HandIn): string => learner?.dealtAs ?? name;

/** Throws an InputError for a file that is not a whole hand-in. */
export async function readHandIn(file: Blob): Promise<HandIn> {
  if (file.size > MOST_HAND_IN_BYTES)
    throw new InputError(`It is over ${MOST_HAND_IN_BYTES / 1e6} MB, too large for a hand-in.`);
  const json = parseJson(await readText(file), 'It');
  if (v.is(v.object({ format: v.literal('latency-lab-progress') }), json))
    throw new InputError(
      'It is a progress file. Ask for the one from “Download your hand-in”, on the assignment’s page.',
    );
  const handIn = parseVersioned(handInSchema, json, 'hand-in', HAND_IN_VERSION);
  const firstSeeds = new Map(itemsOf(handIn.assignment, dealtAsOf(handIn)).map(({ id, seed }) => [id, seed]));
  const events = handIn.events.filter(({ exercise }) => firstSeeds.has(exercise));
  for (const { exercise, seed } of events) {
    const deals = seed - firstSeeds.get(exercise)!;
    if (!Number.isInteger(deals) || deals < 0 || deals >= MOST_DEALS)
      throw new InputError(`Its answers to “${exercise}” are not for the numbers that this name was dealt.`);
  }
  return { ...handIn, events };
}
