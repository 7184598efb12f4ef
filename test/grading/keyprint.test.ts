import { expect, test } from 'vitest';
import { loadExercise } from '#content/exercises.ts';
import { keyprintOf } from '#grading/keyprint.ts';
import { deal } from '#grading/question.ts';
import { seeds } from '../support/runs.ts';

test.each(['lunchtime', 'build-the-alerts'])(
  '%s: deals with the same words but other traffic have different keyprints',
  async (id) => {
    const exercise = await loadExercise(id);
    const questions = seeds(4).map((seed) => deal(exercise, seed).question);
    expect(new Set(questions.map(({ prompt }) => prompt)).size).toBeLessThan(4);
    expect(new Set(questions.map(({ keyprint }) => keyprint)).size).toBe(4);
    expect(deal(exercise, questions[0].seed).question.keyprint).toBe(questions[0].keyprint);
  },
);

test('a keyprint follows the key and its tolerance, but not the last digits of a sum', async () => {
  const { variant, question } = deal(await loadExercise('slot-capacity'), 1);
  const printWith = (change) => keyprintOf({ ...variant, ...change }, question.form);
  expect(printWith({ value: variant.value * (1 + 1e-12) })).toBe(question.keyprint);
  expect(printWith({ value: variant.value * 1.001 })).not.toBe(question.keyprint);
  expect(printWith({ tolerance: variant.tolerance / 2 })).not.toBe(question.keyprint);
});

test('a drill’s keyprint follows the evidence that it accepts', async () => {
  const { variant, question } = deal(await loadExercise('lunchtime'), 1);
  const [cause, evidence] = variant.parts;
  const printWith = (alsoRight) =>
    keyprintOf({ ...variant, parts: [cause, { ...evidence, alsoRight }] }, question.form);
  expect(printWith(evidence.alsoRight)).toBe(question.keyprint);
  expect(printWith(evidence.alsoRight.slice(0, -1))).not.toBe(question.keyprint);
});
