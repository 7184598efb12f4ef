import * as v from 'valibot';
import { hashOf } from '#text/hash.ts';
import { InputError } from '#text/input-error.ts';

export const [ASSIGNMENT_VERSION, HAND_IN_VERSION] = [1, 2];
export const HAND_IN_FORMAT = 'latency-lab-hand-in';
export const MOST_HAND_IN_BYTES = 5e6;
export const TEAM_ID = 'team';
/** How far past their first a learner's seeds may run. New numbers passes over many. */
export const MOST_DEALS = 100_000;

const short = v.pipe(v.string(), v.maxLength(200));
export const assignmentSchema = v.object({
  version: v.literal(ASSIGNMENT_VERSION),
  title: short,
  chapters: v.pipe(v.array(short), v.maxLength(50)),
  exercises: v.pipe(v.array(v.pipe(short, v.regex(/^[a-z0-9-]+$/))), v.maxLength(200)),
  /** The team's own exercise, which checks its own shape. */
  challenge: v.optional(v.unknown()),
});
export type Assignment = v.InferOutput<typeof assignmentSchema>;

/** `what` is "assignment" or "hand-in". */
export function parseVersioned<Shape>(
  schema: v.GenericSchema<unknown, Shape>,
  input: unknown,
  what: string,
  version: number,
): Shape {
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(version)) }), input))
    throw new InputError(`This ${what} comes from a newer Latency Lab. Update this one to open it.`);
  const { success, output, issues } = v.safeParse(schema, input, { abortEarly: true });
  if (!success)
    throw new InputError(
      `This is not a whole ${what}: the fault is at “${v.getDotPath(issues[0]) ?? 'its start'}”.`,
    );
  return output;
}

/** Spelling that differs only in case, spacing or how an accent is encoded is the same name. */
export const learnerKey = (name: string): string =>
  name.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();

/** Short enough to read out, for telling apart two learners with one name. */
export const learnerTag = (id: string): string => hashOf(id).toString(36).padStart(7, '0').slice(-5);

export const assignmentKey = ({ title, chapters, exercises, challenge }: Assignment): string =>
  hashOf(JSON.stringify([title, chapters, exercises, challenge])).toString(36);

/** Each graded item, with the exercise to load and this learner's first variant of it. */
export const itemsOf = (assignment: Assignment, dealtAs: string) =>
  [...new Set([...assignment.exercises, ...(assignment.challenge ? [TEAM_ID] : [])])].map((id) => ({
    id,
    load: id === TEAM_ID ? `team:${JSON.stringify(assignment.challenge)}` : id,
    seed: hashOf(`${assignmentKey(assignment)}/${learnerKey(dealtAs)}/${id}`) % 2 ** 30,
  }));
