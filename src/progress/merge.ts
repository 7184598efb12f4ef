import type { Entry, NewEntry } from './entry.ts';
import { ledgerOf, onExercises, standingOf, triesOf } from './standing.ts';

export const lockedPrediction = (entries: Entry[], id: string) =>
  entries.filter((entry) => entry.kind === 'prediction').find(({ prediction }) => prediction === id);

/** What to take from a file, so that a prediction locked here stays as it is. */
export const importable = (here: Entry[], file: Entry[]): Entry[] =>
  file.filter((entry) => entry.kind !== 'prediction' || !lockedPrediction(here, entry.prediction));

/** Entries that keep solved whatever one side had solved and the merged history would not. */
export function successesToKeep(sides: Entry[][], merged: Entry[]): NewEntry[] {
  const ledgers = new Set(onExercises(merged).map(({ exercise }) => ledgerOf(exercise)));
  return [...ledgers].flatMap((exercise) => {
    if (standingOf(merged, exercise).solved) return [];
    const success = sides.flatMap((side) => triesOf(side, exercise)).find(({ credit }) => credit === 1);
    return success ? { kind: 'solved', exercise, revision: success.revision, seed: success.seed } : [];
  });
}
