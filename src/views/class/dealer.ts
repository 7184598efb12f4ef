// The page's questions about what to deal, which need the exercises themselves.
import { loadExercise } from '#content/exercises.ts';
import * as freshness from '#grading/freshness.ts';

export const freshSeed = async (id: string, from: number, shown: freshness.Shown) =>
  freshness.freshSeed(await loadExercise(id), from, shown);

/** `luck` takes many deals to measure, so it is measured only for a learner who has missed. */
export async function sightingOf(id: string, seed: number, shown: freshness.Shown, hasMissed: boolean) {
  const exercise = await loadExercise(id);
  const needsLuck = hasMissed && exercise.offersNewNumbers !== false;
  return {
    isSeen: freshness.isSeen(exercise, seed, shown),
    luck: needsLuck ? freshness.luckOf(exercise) : 0,
  };
}

export async function outlineOf(id: string) {
  const { revision, offersNewNumbers = true } = await loadExercise(id);
  return { revision, offersNewNumbers };
}
