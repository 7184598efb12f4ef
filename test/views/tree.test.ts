import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { diagnose } from '#engine/napkin/diagnosis.ts';
import { READING_IDS, readBoxes, READINGS, textsOf } from '#views/tree-readings.ts';
import { walkTree } from '#views/tree.ts';

/** Both budgets are missed: a long queue, and stalls, with room in the cache. */
const BOTH_MISSED = {
  ttftMs: '3000',
  ttftBudgetMs: '1000',
  queueMs: '2500',
  itlMs: '120',
  itlBudgetMs: '50',
  itlMedianMs: '20',
  peakKvPercent: '60',
};
const walk = (changes) => walkTree({ ...BOTH_MISSED, ...changes });
const found = ({ possible }) => possible.filter((causes) => causes.length === 1).flat();

test.each([
  [{}, ['capacity', 'stall'], /too little capacity.*stalls behind prefill/],
  [{ itlMedianMs: '' }, ['capacity'], /too little capacity\. ITL is over budget: fill in “p50 ITL”/],
  [{ queueMs: ' ' }, ['stall'], /^TTFT is over budget: fill in “p99 queue”.*stalls behind prefill/],
  [{ peakKvPercent: '', queueMs: '100' }, ['prefill'], /slow prefill.*fill in “Peak cache”/],
  [{ peakKvPercent: '', queueMs: '100', itlMedianMs: '100' }, ['prefill', 'decode'], /slow decode\.$/],
  [{ itlBudgetMs: '' }, ['capacity'], /To judge ITL, fill in “ITL budget”/],
  [{ ttftMs: '2,600', ttftBudgetMs: '3 s', itlMs: '40' }, [], /^Both budgets hold/],
  [{ peakKvPercent: '99%' }, ['memory', 'preemption'], /a full cache/],
  [{ peakKvPercent: '0.99%', queueMs: '0.4' }, ['prefill', 'stall'], /slow prefill/],
])('%j points to %j', (changes, causes, finding) => {
  const result = walk(changes);
  expect([found(result), result.doubts]).toEqual([causes, []]);
  expect(result.finding).toMatch(finding);
});

test.each([
  [{ peakKvPercent: '0.99' }, [], 'a share', ['99%', '0.99%']],
  [{ peakKvPercent: '1' }, [], 'a share', ['100%', '1%']],
  [{ ttftMs: '3' }, ['stall'], 'in seconds', ['3 s', '3 ms']],
  [{ queueMs: '2.5' }, ['stall'], 'in seconds', ['2.5 s', '2.5 ms']],
  [{ itlMs: '.12' }, ['capacity'], 'in seconds', ['0.12 s', '0.12 ms']],
  [{ peakKvPercent: '400' }, [], 'cannot be over 100%', undefined],
  [{ itlMedianMs: '200' }, ['capacity'], 'cannot be more than p99 ITL', undefined],
  [{ itlMs: '10' }, ['capacity'], 'cannot be more than p99 ITL', undefined],
  [{ queueMs: '3001' }, ['stall'], 'cannot be more than p99 TTFT', undefined],
  [{ queueMs: '-5' }, ['stall'], 'cannot be negative', undefined],
  [{ itlBudgetMs: '0' }, ['capacity'], 'cannot be zero', undefined],
  ...['1,5', '0,500', '50%', 'slow', '1e999', '.'].map((ttftMs) => [
    { ttftMs },
    ['stall'],
    'needs a number',
    undefined,
  ]),
])(
  '%j is questioned, and only what does not rest on it is diagnosed',
  (changes, causes, question, answers) => {
    const result = walk(changes);
    expect(found(result)).toEqual(causes);
    expect(result.doubts.map((doubt) => [doubt.question, doubt.answers])).toEqual([
      [expect.stringContaining(question), answers],
    ]);
    expect(result.finding).toContain('check “');
    for (const answer of answers?.slice(0, 1) ?? [])
      expect(walk({ [Object.keys(changes)[0]]: answer }).doubts).toEqual([]);
  },
);

const amount = (max) =>
  fc.oneof(
    fc.integer({ min: 1, max: 999 }).map((n) => (n * max) / 1000),
    fc.constantFrom(0.004, 0.5, 1, 3),
  );
const sane = fc
  .tuple(
    amount(100_000),
    amount(100_000),
    amount(100_000),
    amount(100),
    amount(100),
    amount(100),
    amount(100),
  )
  .map(([a, b, ttftBudgetMs, c, d, itlBudgetMs, peakKvPercent]) => ({
    ttftMs: Math.max(a, b),
    queueMs: Math.min(a, b),
    ttftBudgetMs,
    itlMs: Math.max(c, d),
    itlMedianMs: Math.min(c, d),
    itlBudgetMs,
    peakKvPercent,
  }));

test('given readings, however small, raise no question and get the engine’s diagnosis', async () => {
  await fc.assert(
    fc.property(sane, (symptoms) => {
      expect(readBoxes(textsOf(symptoms))).toEqual({ symptoms, doubts: [] });
      expect(found(walkTree(textsOf(symptoms)))).toEqual(diagnose(symptoms));
    }),
  );
});

test('with any boxes blank, nothing is guessed, and every cause not found has a blank box asked for', async () => {
  await fc.assert(
    fc.property(sane, fc.subarray(READING_IDS), (symptoms, blank) => {
      const result = walkTree({ ...textsOf(symptoms), ...Object.fromEntries(blank.map((id) => [id, ''])) });
      const causes = diagnose(symptoms);
      expect(causes).toEqual(expect.arrayContaining(found(result)));
      const asks = result.finding
        .split('. ')
        .filter((sentence) => blank.some((id) => sentence.includes(`“${READINGS[id].name}”`)));
      expect(found(result).length + asks.length).toBeGreaterThanOrEqual(causes.length);
    }),
  );
});
