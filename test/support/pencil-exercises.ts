import { DRILL_IDS, EXERCISE_IDS, loadExercise } from '#content/exercises.ts';
import { MOCK_EXERCISES } from '#content/interview/mock-exercises.ts';
import { deal } from '#grading/question.ts';

/** Every exercise but the drills, each with its first variant. */
export const EXERCISES = await Promise.all(
  [
    ...EXERCISE_IDS.filter((id) => !DRILL_IDS.includes(id)),
    ...Object.keys(MOCK_EXERCISES).map((name) => `mock:${name}`),
  ].map(async (id) => {
    const exercise = await loadExercise(id);
    return { id, exercise, variant: deal(exercise, 1).variant };
  }),
);

/** These run the simulator to deal, which is too slow for a thousand seeds. They have tests of their own. */
const SIMULATED = [
  'cheapest-lever',
  'name-the-phase',
  'pick-the-lever',
  'rank-the-tails',
  'read-the-dashboard',
];

/** The exercises that are worked with a pencil. */
export const PENCIL_EXERCISES = EXERCISES.filter(
  ({ id, variant }) =>
    ['estimate', 'chain', 'choose', 'order'].includes(variant.kind) && !SIMULATED.includes(id),
);
