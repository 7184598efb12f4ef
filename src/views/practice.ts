import { dealExercise } from '#content/exercises.ts';
import type { Settings } from '#grading/exercise.ts';
import { practiceOf } from '#grading/question.ts';

export const opening = { exercise: '', seed: 1, settings: {} as Settings };

/** A tune exercise's targets, on the traffic that the learner may see. */
export async function* frames({ exercise, seed, settings }: typeof opening) {
  const { variant } = await dealExercise(exercise, seed);
  if ('check' in variant) yield practiceOf(variant, settings);
}
