import { deviation, mean, quantile, range } from 'd3-array';
import { expect, test } from 'vitest';
import { randomStream } from '#engine/random.ts';
import { drawArrivalsMs } from '#engine/traffic/arrivals.ts';
import { drawLengths } from '#engine/traffic/lengths.ts';
import { expectNear, seeds } from '../support/runs.ts';

test.each([1, 3, 10, 15])(
  'bursty arrivals with a gapCv of %i keep their rate from the first second',
  (gapCv) => {
    const traffic = { rate: 1, seconds: 60, arrivals: 'bursty', gapCv, rateChanges: [] };
    const runs = seeds(4000).map((seed) => drawArrivalsMs(traffic, randomStream(seed, 'arrivals')));
    for (const seconds of [1, 10, 60]) {
      const counts = runs.map((arrivalsMs) => arrivalsMs.filter((ms) => ms < 1000 * seconds).length);
      expect(Math.abs(mean(counts) - seconds)).toBeLessThan((4 * deviation(counts)) / Math.sqrt(runs.length));
    }
  },
);

test('a draw from a long table of percentiles reads only a few of its points', () => {
  let reads = 0;
  const points = new Proxy(
    range(100_001).map((i) => [i / 1000, 1 + i]),
    { get: (table, key) => (reads++, table[key]) },
  );
  const tokens = drawLengths({ kind: 'percentiles', points }, 10_000, randomStream(1, 'prompts'));
  expect(reads).toBeLessThan(100_001 + 10_000 * 25);
  expectNear(quantile(tokens, 0.9), 90_000, 0.01);
});

test('a lognormal’s max trims the longest draws and leaves the rest alone', () => {
  const draw = (more) =>
    drawLengths({ kind: 'lognormal', median: 500, sigma: 1, ...more }, 1000, randomStream(1, 'prompts'));
  expect(draw({ max: 900 })).toEqual(draw({}).map((tokens) => Math.min(tokens, 900)));
});
