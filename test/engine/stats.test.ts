import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { leastThatPasses } from '#engine/sizing.ts';
import { GapHistogram } from '#engine/stats/gap-histogram.ts';
import { intervalOf } from '#engine/stats/seeds.ts';
import { spreadInPlace } from '#engine/stats/spread.ts';
import { expectNear, seeds } from '../support/runs.ts';

function bySorting(values, p) {
  const sorted = values.toSorted((a, b) => a - b);
  const rank = (p / 100) * (sorted.length - 1);
  return sorted[Math.floor(rank)] * (1 - (rank % 1)) + sorted[Math.ceil(rank)] * (rank % 1);
}

const durations = fc.double({ min: 0.01, max: 1e6, noNaN: true });

test('percentiles interpolate linearly between ranks', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.oneof(durations, fc.constant(5)), { minLength: 1, maxLength: 3000, size: 'max' }),
      (values) => {
        const spread = spreadInPlace(new Float64Array(values));
        for (const p of [50, 95, 99]) expectNear(spread[`p${p}`], bySorting(values, p), 1e-12);
        expect(spread.max).toBe(Math.max(...values));
      },
    ),
  );
});

test('the gap histogram is good to 1%', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(durations, fc.integer({ min: 1, max: 40 })), {
        minLength: 1,
        maxLength: 100,
        size: 'max',
      }),
      (gaps) => {
        const histogram = new GapHistogram();
        for (const [ms, count] of gaps) histogram.add(ms, count);
        const every = gaps.flatMap(([ms, count]) => new Array(count).fill(ms));
        for (const p of [50, 95, 99]) expectNear(histogram.spread()[`p${p}`], bySorting(every, p), 0.01);
      },
    ),
  );
});

test('an interval holds nine runs in ten', () => {
  expect(intervalOf(seeds(101))).toEqual({ low: 6, median: 51, high: 96 });
});

test('leastThatPasses finds the threshold, or null', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 100 }), fc.integer({ min: 1, max: 120 }), (max, threshold) => {
      expect(leastThatPasses(max, (count) => count >= threshold)).toBe(threshold <= max ? threshold : null);
    }),
  );
});
