import type { Exercise } from '#grading/exercise.ts';
import { deal } from '#grading/question.ts';
import { InputError, quote } from '#text/input-error.ts';

const byId = (modules: Record<string, () => Promise<Exercise>>) =>
  new Map(Object.entries(modules).map(([path, load]) => [path.replace(/.*\/|\.ts$/g, ''), load]));

const drills = byId(import.meta.glob<Exercise>('./incidents/*.ts', { import: 'default' }));
const loaders = new Map([
  ...byId(import.meta.glob<Exercise>('./exercises/*.ts', { import: 'default' })),
  ...drills,
]);

export const DRILL_IDS = [...drills.keys()];
/** Drills included. */
export const EXERCISE_IDS = [...loaders.keys()];

export function loadExercise(id: string): Promise<Exercise> {
  const [, family, detail] = /^(ask|mock|team):(.+)/.exec(id) ?? [];
  if (family) return import('./exercise-families.ts').then(({ FAMILIES }) => FAMILIES[family](detail));
  const load = loaders.get(id);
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
