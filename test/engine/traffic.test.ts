import { deviation, mean, pairs, quantile } from 'd3-array';
import { expect, test } from 'vitest';
import { expectNear, run } from '../support/runs.ts';

const requestsOf = (traffic, seed = 1) =>
  run(
    { kind: 'open', rate: 10, seconds: 20_000, promptTokens: 10, outputTokens: 10, ...traffic },
    { kind: 'slots', slots: 100 },
    seed,
  ).requests;

test.each([
  ['even', 0],
  ['poisson', 1],
  ['bursty', 3],
])('%s arrivals keep their rate, with gaps that vary by %i times their mean', (arrivals, cv) => {
  const gapsMs = pairs(requestsOf({ arrivals }).arrivalMs, (a, b) => b - a);
  expectNear(mean(gapsMs), 100, 0.02);
  expect(deviation(gapsMs) / mean(gapsMs)).toBeCloseTo(cv, 1);
});

test('rate changes follow the clock, and a rate of zero is silence', () => {
  const rateChanges = [
    { atSeconds: 1000, rate: 0 },
    { atSeconds: 2000, rate: 40 },
  ];
  const { arrivalMs } = requestsOf({ seconds: 3000, rateChanges });
  const counts = [0, 1, 2].map((third) => arrivalMs.filter((ms) => Math.floor(ms / 1e6) === third).length);
  expectNear(counts[0], 10_000, 0.03);
  expect(counts[1]).toBe(0);
  expectNear(counts[2], 40_000, 0.03);
});

test.each([
  [{ kind: 'lognormal', median: 400, sigma: 0.5 }, 400, 400 * Math.exp(0.5 * 1.2816)],
  [{ kind: 'exponential', mean: 400 }, 400 * Math.LN2, 400 * Math.LN10],
  [{ kind: 'uniform', min: 101, max: 1100 }, 600, 1000],
  [
    {
      kind: 'percentiles',
      points: [
        [0, 10],
        [50, 100],
        [100, 1100],
      ],
    },
    100,
    900,
  ],
])('lengths drawn from %j have its median and p90', (outputTokens, median, p90) => {
  const drawn = requestsOf({ outputTokens }).outputTokens;
  expectNear(quantile(drawn, 0.5), median, 0.03);
  expectNear(quantile(drawn, 0.9), p90, 0.03);
});

test('changing one length leaves the other draws alone, and changing the seed does not', () => {
  const traffic = { seconds: 10, promptTokens: { kind: 'exponential', mean: 500 } };
  const [before, after] = [10, { kind: 'exponential', mean: 50 }].map((outputTokens) =>
    requestsOf({ ...traffic, outputTokens }),
  );
  expect([after.arrivalMs, after.promptTokens]).toEqual([before.arrivalMs, before.promptTokens]);
  expect(requestsOf(traffic, 2).arrivalMs).not.toEqual(before.arrivalMs);
});

test('maxTokens cuts the long answers and counts them', () => {
  const rows = [
    [0, 5, 99],
    [0, 5, 100],
    [0, 5, 101],
  ];
  const { requests } = run({ kind: 'trace', requests: rows, maxTokens: 100 }, { kind: 'slots', slots: 1 });
  expect([[...requests.outputTokens], requests.truncated]).toEqual([[99, 100, 100], 1]);
});
