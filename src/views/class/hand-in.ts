import * as v from 'valibot';
import { loadExercise } from '#content/exercises.ts';
import type { Verdict } from '#grading/exercise.ts';
import { grade } from '#grading/grade.ts';
import { deal } from '#grading/question.ts';
import { parseJson } from '#importers/json.ts';
import { InputError } from '#text/input-error.ts';
import {
  assignmentKey,
  assignmentSchema,
  HAND_IN_FORMAT,
  HAND_IN_VERSION,
  itemsOf,
  learnerKey,
  MOST_DEALS,
  parseVersioned,
} from './assignment.ts';

const [MAX_BYTES, MAX_EVENTS] = [5e6, 3000];

const onVariant = { exercise: v.string(), revision: v.number(), seed: v.number() };
const handInSchema = v.object({
  format: v.literal(HAND_IN_FORMAT),
  version: v.picklist([1, HAND_IN_VERSION]),
  name: v.pipe(v.string(), v.trim(), v.minLength(1), v.maxLength(200)),
  savedAtMs: v.number(),
  assignment: assignmentSchema,
  /** In the order they happened. Scores are always worked out again: a `mark` is only compared. */
  events: v.pipe(
    v.array(
      v.variant('kind', [
        v.object({
          kind: v.literal('attempt'),
          ...onVariant,
          fingerprint: v.optional(v.number()),
          keyprint: v.optional(v.number()),
          mark: v.optional(v.number()),
          answer: v.unknown(),
        }),
        v.object({ kind: v.literal('solution'), ...onVariant }),
      ]),
    ),
    v.maxLength(MAX_EVENTS),
  ),
});
export type HandIn = v.InferOutput<typeof handInSchema>;

export interface Score {
  /** From 0 to 1. Null if the exercise has changed, or is unknown, so that it cannot be graded. */
  first: number | null;
  best: number | null;
  attempts: number;
  mistakes: string[];
}

/** Without the numbers, which differ from learner to learner. */
const mistakeIn = ({ feedback, details }: Verdict) =>
  (details?.find(({ met }) => !met)?.text ?? feedback)
    .replace(/You gave .*?\. /, '')
    .replace(/(?<![a-z\d])\d([\d,.]*\d)?/gi, 'N');

async function scoreOf(
  { id, load, seed: firstSeed }: ReturnType<typeof itemsOf>[number],
  events: HandIn['events'],
): Promise<Score> {
  const own = events.filter(({ exercise }) => exercise === id);
  const attempts = own.filter(({ kind }) => kind === 'attempt').length;
  const changed = { first: null, best: null, attempts, mistakes: [] };
  const exercise = await (async () => loadExercise(load))().catch(() => null);
  if (!exercise) return changed;

  const dealt = new Map<number, ReturnType<typeof deal>>();
  const revealed = new Set<number>();
  const [credits, mistakes] = [[] as number[], [] as string[]];
  for (const event of own) {
    const { seed } = event;
    if (!Number.isInteger(seed) || seed < firstSeed || seed >= firstSeed + MOST_DEALS)
      throw new InputError(`Its answers to “${id}” are not for the numbers that this name was dealt.`);
    if (event.revision !== exercise.revision) return changed;
    if (event.kind === 'solution') revealed.add(seed);
    else {
      const { variant, question } = dealt.get(seed) ?? dealt.set(seed, deal(exercise, seed)).get(seed)!;
      const print = event.keyprint === undefined ? 'fingerprint' : 'keyprint';
      if (question[print] !== event[print]) return changed;
      const verdict = grade(variant, event.answer);
      const mark = verdict.credit ?? Number(verdict.status === 'right');
      // An unreadable answer is never recorded, so this one was read differently at the time.
      if (verdict.status === 'unreadable' || mark !== (event.mark ?? mark)) return changed;
      credits.push(revealed.has(seed) ? 0 : mark);
      if (verdict.status === 'wrong') mistakes.push(mistakeIn(verdict));
    }
  }
  return { first: credits[0] ?? 0, best: Math.max(0, ...credits), attempts, mistakes };
}

/** Throws an InputError for a file that is not a whole hand-in. */
export async function gradeHandIn(file: Blob) {
  if (file.size > MAX_BYTES)
    throw new InputError(`It is over ${MAX_BYTES / 1e6} MB, too large for a hand-in.`);
  const { name, savedAtMs, assignment, events } = parseVersioned(
    handInSchema,
    parseJson(await file.text(), 'It'),
    'hand-in',
    HAND_IN_VERSION,
  );
  const scores = new Map<string, Score>();
  for (const item of itemsOf(assignment, name)) scores.set(item.id, await scoreOf(item, events));
  return {
    key: `${assignmentKey(assignment)}/${learnerKey(name)}`,
    name,
    title: assignment.title,
    savedAtMs,
    scores,
  };
}

export type Graded = Awaited<ReturnType<typeof gradeHandIn>>;
