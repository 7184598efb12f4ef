import type { Exercise } from '#grading/exercise.ts';
import { MOCK_EXERCISES } from './interview/mock-exercises.ts';
import { askExercise } from './interview/questions.ts';
import { teamExercise } from './team-exercise.ts';

/** Exercises whose id is `family:detail`. */
export const FAMILIES: Record<string, (detail: string) => Exercise> = {
  ask: (number) => askExercise(Number(number)),
  mock: (name) => MOCK_EXERCISES[name],
  team: (json) => teamExercise(JSON.parse(json)),
};
