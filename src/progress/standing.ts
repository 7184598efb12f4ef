import { creditsOf, type Move, scoresOf } from '#grading/credit.ts';
import type { Entry, ExerciseEntry } from './entry.ts';

export const FIRST_SEED = 1;
const PRACTICE = 'practice/';

export const onExercises = (entries: Entry[]) => entries.filter((entry) => 'exercise' in entry);

export const entriesOf = (entries: Entry[], record: string) =>
  onExercises(entries).filter(({ exercise }) => exercise === record);

export const practiceRecordOf = (id: string) => PRACTICE + id;

/** A chapter and Practice keep separate questions, but earn credit together. */
export const ledgerOf = (record: string) =>
  record.startsWith(PRACTICE) ? record.slice(PRACTICE.length) : record;

export const ledgerEntries = (entries: Entry[], record: string) =>
  onExercises(entries).filter(({ exercise }) => ledgerOf(exercise) === ledgerOf(record));

export const movesIn = (entries: ExerciseEntry[]): (ExerciseEntry & Move)[] =>
  entries.flatMap((entry): (ExerciseEntry & Move)[] => {
    if (entry.kind === 'attempt') return [{ ...entry, mark: entry.credit ?? Number(entry.right) }];
    if (entry.kind === 'solution') return [{ ...entry, mark: 0 }];
    return entry.kind === 'solved' ? [{ ...entry, kind: 'solved', mark: 0 }] : [];
  });

/** Every attempt and every look at a solution, with what it earned. */
export const triesOf = (entries: Entry[], record: string) =>
  creditsOf(movesIn(ledgerEntries(entries, record)));

export function standingOf(entries: Entry[], record: string) {
  const tries = triesOf(entries, record);
  const { attempts, sawSolution, first, best } = scoresOf(tries);
  return {
    attempts,
    solved: best === 1,
    firstTry: first === 1,
    sawSolution,
    /** Some answer was right, whether or not it counted. */
    wasRight: tries.some(({ mark }) => mark === 1),
  };
}

/** Where the learner left off: the variant in front of them, and what they have done with it. */
export function deskOf(entries: Entry[], record: string, revision: number, firstSeed = FIRST_SEED) {
  const current = entriesOf(entries, record).filter(
    (entry) => entry.revision === revision && entry.kind !== 'solved',
  );
  const seed = current.at(-1)?.seed ?? firstSeed;
  const onVariant = current.filter((entry) => entry.seed === seed);
  const attempts = onVariant.filter((entry) => entry.kind === 'attempt');
  return {
    seed,
    hintsShown: onVariant.filter(({ kind }) => kind === 'hint').length,
    solutionShown: onVariant.some(({ kind }) => kind === 'solution'),
    attempts,
    lastAnswer: onVariant.findLast((entry) => 'answer' in entry)?.answer,
  };
}
