import { mean, sum } from 'd3-array';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chanceOfWaiting } from '#engine/napkin/queueing.ts';
import { latenciesMs, spreadOf } from '#engine/stats/latencies.ts';
import { summarize } from '#engine/stats/summary.ts';
import { expectNear, run } from '../support/runs.ts';

const slots = (count) => ({ kind: 'slots', slots: count });
const poisson = (rate, requests, outputTokens) => ({
  kind: 'open',
  rate,
  seconds: requests / rate,
  promptTokens: 1,
  outputTokens,
});
const EXPONENTIAL_SECOND = { kind: 'exponential', mean: 250 };

describe('closed forms', () => {
  test.each([
    ['fixed', 250, 1],
    ['exponential', EXPONENTIAL_SECOND, 2],
    ['lognormal', { kind: 'lognormal', median: 209, sigma: 0.6 }, Math.exp(0.36)],
  ])('one slot with %s service waits as Pollaczek–Khinchine says', (_, length, meanSquareSeconds) => {
    const rate = 0.7;
    const expectedMs = (1000 * rate * meanSquareSeconds) / (2 * (1 - rate));
    expectNear(spreadOf(run(poisson(rate, 1e6, length), slots(1)), 'queueMs').mean, expectedMs, 0.03);
  });

  test.each([
    // From Erlang C tables: servers, offered load, chance of waiting.
    [2, 1, 1 / 3],
    [3, 2, 4 / 9],
    [10, 8, 0.4092],
  ])('%i slots under %d erlangs wait as Erlang C says', (count, erlangs, chance) => {
    expectNear(chanceOfWaiting(erlangs, count, 1000), chance, 1e-3);
    const waitsMs = latenciesMs(run(poisson(erlangs, 1e6, EXPONENTIAL_SECOND), slots(count)), 'queueMs');
    expectNear(waitsMs.filter((ms) => ms > 0).length / waitsMs.length, chance, 0.02);
    expectNear(mean(waitsMs), (1000 * chance) / (count - erlangs), 0.04);
  });

  test('the number inside, sampled on a clock, obeys Little’s law', () => {
    const result = run(poisson(6, 20_000, EXPONENTIAL_SECOND), slots(8));
    const { arrivalMs, finishMs } = result.requests;
    const ticksInside = sum(arrivalMs, (ms, i) => Math.floor(finishMs[i] / 100) - Math.floor(ms / 100));
    expectNear(ticksInside / (arrivalMs.at(-1) / 100), (6 * spreadOf(result, 'e2eMs').mean) / 1000, 0.02);
  });

  test('a closed loop never holds more than its concurrency, and keeps the slots full', () => {
    const traffic = { kind: 'closed', concurrency: 6, requests: 600, promptTokens: 1500, outputTokens: 200 };
    const summary = summarize(run(traffic, slots(2)));
    expect(summary.durationMs).toBeCloseTo(300 * 812);
    expect(summary.e2eMs.max).toBeCloseTo(3 * 812);
  });
});

test('agrees request for request with a naive simulator', async () => {
  const row = fc.tuple(
    fc.integer({ min: 0, max: 5000 }),
    fc.integer({ min: 1, max: 4000 }),
    fc.integer({ min: 1, max: 400 }),
  );
  await fc.assert(
    fc.property(
      fc.array(row, { minLength: 1, maxLength: 200, size: 'max' }),
      fc.integer({ min: 1, max: 9 }),
      (rows, count) => {
        const freeAtMs = new Array(count).fill(0);
        const expected = rows
          .toSorted((a, b) => a[0] - b[0])
          .map(([arrivalMs, prompt, output]) => {
            const slot = freeAtMs.indexOf(Math.min(...freeAtMs));
            return (freeAtMs[slot] = Math.max(arrivalMs, freeAtMs[slot]) + 0.008 * prompt + 4 * output);
          });
        const { finishMs } = run({ kind: 'trace', requests: rows }, slots(count)).requests;
        expected.forEach((ms, i) => expect(finishMs[i]).toBeCloseTo(ms, 6));
      },
    ),
  );
});

test('TTFT is the wait plus prefill, and time before the server counts in it but not in the queue', () => {
  const rows = [
    [0, 1500, 200],
    [0, 1500, 200],
  ];
  const summary = summarize(run({ kind: 'trace', requests: rows, upstreamMs: 50 }, slots(1)));
  expect([summary.queueMs.max, summary.ttftMs.max, summary.e2eMs.max]).toEqual([812, 874, 1674]);
});

test('a run with no arrivals, or no gaps, reports null and not zero', () => {
  const empty = summarize(
    run({ kind: 'open', rate: 1e-6, seconds: 1, promptTokens: 1, outputTokens: 1 }, slots(1)),
  );
  expect([empty.completed, empty.e2eMs.p99]).toEqual([0, null]);
  const oneToken = summarize(run({ kind: 'trace', requests: [[0, 10, 1]] }, slots(1)));
  expect([oneToken.itlMs.p50, oneToken.tpotMs.p50]).toEqual([null, null]);
});
