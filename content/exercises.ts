import type { Exercise } from '#grading/exercise.ts';
import { deal } from '#grading/question.ts';
import { InputError, quote } from '#text/input-error.ts';

const modules = import.meta.glob<Exercise>('./exercises/*.ts', { import: 'default' });

export const EXERCISE_IDS = Object.keys(modules).map((path) =>
  path.slice('./exercises/'.length, -'.ts'.length),
);

export function loadExercise(id: string): Promise<Exercise> {
  const load = modules[`./exercises/${id}.ts`];
  if (!load)
    throw new InputError(`There is no exercise ${quote(id)}: add content/exercises/${id}.ts, or fix the id`);
  return load();
}

const lastDealt = new Map<string, ReturnType<typeof deal>>();

/** Dealing may run the simulator, so each exercise's latest variant is kept. */
export async function dealExercise(id: string, seed: number) {
  const exercise = await loadExercise(id);
  if (lastDealt.get(id)?.question.seed !== seed) lastDealt.set(id, deal(exercise, seed));
  return lastDealt.get(id)!;
}
