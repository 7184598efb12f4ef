import { expect, test } from 'vitest';
import { loadExercise } from '#content/exercises.ts';
import { grade } from '#grading/grade.ts';
import { deal } from '#grading/question.ts';
import { answersTo, typed } from '../support/answers.ts';
import { seeds } from '../support/runs.ts';

const exercise = await loadExercise('size-a-fleet');
// Running the fleet is slow, and earns no marks.
const chains = seeds(60).map((seed) => ({
  ...deal(exercise, seed).variant,
  tryOut: () => ({ checks: [], panels: [] }),
}));

/** The answers of someone who starts from these figures, and makes no further mistake. */
const builtOn = (chain, figures) =>
  Object.fromEntries(chain.parts(figures).map(({ id, value }) => [id, typed(figures[id] ?? value)]));

test('one replica too few or too many is wrong, however the tolerances before it are spent', () => {
  for (const chain of chains) {
    const [, inFlight, gb, , replicas] = chain.parts({});
    for (const off of [-1, 1]) {
      const answers = {
        ...answersTo(chain).right,
        inFlight: typed(inFlight.value * (1 + off * inFlight.tolerance * 0.99)),
        gb: typed(gb.value * (1 + off * gb.tolerance * 0.99)),
        replicas: `${replicas.value + off}`,
      };
      expect(grade(chain, answers)).toMatchObject({ status: 'wrong', credit: 0.8 });
    }
  }
});

test('nonsense earns nothing, even when it is carried through', () => {
  for (const chain of chains) {
    expect(grade(chain, { seconds: '0', inFlight: '0', gb: '0', each: '1', replicas: '0' }).credit).toBe(0);
    for (const figures of [
      { seconds: 1, gb: 10 },
      { seconds: -16, gb: -1 },
      { seconds: 1000, gb: 0.1 },
    ])
      expect(JSON.stringify(grade(chain, builtOn(chain, figures)).details)).not.toContain('follows from');
  }
});

test('a slip or a known mistake is charged once', () => {
  for (const chain of chains) {
    for (const { id, value, tolerance, mistakes } of chain.parts({})) {
      for (const slip of [
        tolerance ? value * 1.4 : Math.ceil(value * 1.4),
        ...mistakes.map((mistake) => mistake.value),
      ])
        expect(grade(chain, builtOn(chain, { [id]: slip })).credit, `${id} ${slip}`).toBeCloseTo(0.8);
    }
  }
});
