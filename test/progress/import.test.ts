import { expect, test } from 'vitest';
import { lockedPrediction } from '#progress/merge.ts';
import { standingOf } from '#progress/standing.ts';
import { assignmentOf, begun, browser, totalsOf } from '../support/learner.ts';

const old = (atMs, entry) => ({ version: 1, key: `k${atMs}`, atMs, ...entry });
const on = { exercise: 'sum', revision: 1, seed: 1 };
const looked = [
  old(1, { kind: 'solution', ...on }),
  old(2, { kind: 'prediction', prediction: 'p', guess: null }),
];
const solved = [
  old(3, { kind: 'attempt', ...on, answer: '4', right: true }),
  old(4, { kind: 'prediction', prediction: 'p', guess: 7 }),
];

test.each([
  ['here', solved, looked, 7],
  ['in the file', looked, solved, null],
])('what was solved %s stays solved, and the prediction locked here stays', (_, here, file, guess) => {
  const { store, entries } = browser();
  store.merge(here);
  store.merge(file);
  expect([standingOf(entries(), 'sum').solved, lockedPrediction(entries(), 'p').guess]).toEqual([
    true,
    guess,
  ]);

  const third = browser();
  third.store.merge(entries());
  expect([standingOf(third.entries(), 'sum').solved, store.merge(file)]).toEqual([true, 0]);
});

test('an import does not solve what neither side had', () => {
  const { store, entries } = browser();
  store.merge(looked);
  store.merge([...looked, ...solved]);
  expect(standingOf(entries(), 'sum').solved).toBe(false);
});

test('a success kept through an import reaches the gradebook', async () => {
  const assignment = assignmentOf('slot-capacity');
  const [laptop, phone] = [begun(assignment, 'Ana'), browser()];
  const card = await laptop.open();
  const [{ exercise, seed, revision, atMs }] = laptop.entries().filter(({ kind }) => kind === 'deal');
  phone.store.merge([old(atMs, { kind: 'solution', exercise, seed, revision })]);
  await card.answer(card.key());
  laptop.store.merge(phone.entries());
  expect([card.standing().solved, (await totalsOf(laptop.handIn()))[0][2]]).toEqual([true, 1]);
});

test('a draft replaces the last one for its question, and no other', () => {
  const { store, entries } = browser();
  for (const [seed, answer] of [
    [1, '1'],
    [1, '12'],
    [2, '5'],
    [1, '123'],
  ])
    store.record({ kind: 'draft', ...on, seed, answer });
  expect(entries().map(({ answer }) => answer)).toEqual(['5', '123']);
});
