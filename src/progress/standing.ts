import type { Entry } from './entry.ts';

export const FIRST_SEED = 1;

export const entriesOf = (entries: Entry[], exercise: string) =>
  entries.filter((entry) => entry.kind !== 'prediction').filter((entry) => entry.exercise === exercise);

/** An attempt made after opening that variant's solution scores nothing. */
export function standingOf(entries: Entry[], exercise: string) {
  const revealed = new Set<string>();
  const scores: boolean[] = [];
  for (const entry of entriesOf(entries, exercise)) {
    const variant = `${entry.revision}:${entry.seed}`;
    if (entry.kind === 'solution') revealed.add(variant);
    if (entry.kind === 'attempt') scores.push(entry.right && !revealed.has(variant));
  }
  return { attempts: scores.length, solved: scores.includes(true), firstTry: scores[0] === true };
}

/** Where the learner left off: the variant in front of them, and what they have done with it. */
export function deskOf(entries: Entry[], exercise: string, revision: number, firstSeed = FIRST_SEED) {
  const current = entriesOf(entries, exercise).filter((entry) => entry.revision === revision);
  const seed = current.at(-1)?.seed ?? firstSeed;
  const onVariant = current.filter((entry) => entry.seed === seed);
  return {
    seed,
    hintsShown: onVariant.filter(({ kind }) => kind === 'hint').length,
    solutionShown: onVariant.some(({ kind }) => kind === 'solution'),
    lastAttempt: onVariant.findLast((entry) => entry.kind === 'attempt')?.answer,
    lastAnswer: onVariant.findLast((entry) => 'answer' in entry)?.answer,
  };
}
