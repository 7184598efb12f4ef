import { mean } from 'd3-array';
import { expect, test } from 'vitest';
import { facts, figures } from '#content/chapters/measuring-p99.facts.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { overSeeds } from '#engine/stats/seeds.ts';
import { settle } from '#views/index.ts';
import { expectNear, run, seeds } from '../support/runs.ts';

test('varied lengths of the same mean double the mean wait, and raise p99 on every seed', async () => {
  const [equal, varied] = await Promise.all(
    ['equal', 'varied'].map(async (lengths) => {
      const { scenario } = (await settle('distribution', { lengths })).frame;
      return overSeeds(scenario, 100, (each) => ({
        waitMs: spreadOf(each, 'queueMs').mean,
        ...spreadOf(each, 'e2eMs'),
      }));
    }),
  );
  expectNear(mean(varied, (each) => each.waitMs) / mean(equal, (each) => each.waitMs), 2, 0.15);
  expect(varied.every((each, i) => each.p99 > equal[i].p99 && each.mean > each.p50)).toBe(true);
});

test('small tests lean hopeful, and a thousand requests still scatter widely', () => {
  expect(facts.twenty.p99sMs.filter((ms) => ms < facts.twenty.trueMs).length).toBeGreaterThan(90);
  expect(facts.thousand.interval.high / facts.thousand.interval.low).toBeGreaterThan(1.5);
});

test('a capped tester reports 500 ms where the truth is 3,272', () => {
  expect(figures.loops.frame.trueP99Ms).toBeCloseTo(3272);
  expect(figures.loops.frame.reportedP99Ms).toBe(500);
});

test('a closed loop hides the queue: at a higher rate, it reports a sixth of the p99', () => {
  const slots = { kind: 'slots', slots: 2 };
  const closed = run({ kind: 'closed', concurrency: 2, requests: 5000, preset: 'retrieval' }, slots);
  expect((1000 * 5000) / closed.durationMs).toBeGreaterThan(2);
  const ratios = seeds(30).map(
    (seed) =>
      spreadOf(run({ kind: 'open', rate: 2, seconds: 3600, preset: 'retrieval' }, slots, seed), 'e2eMs').p99 /
      spreadOf(closed, 'e2eMs').p99,
  );
  expect(Math.min(...ratios)).toBeGreaterThan(4);
  expectNear(mean(ratios), 6, 0.15);
});

test('past capacity throughput is at its highest and goodput is gone', () => {
  const { throughput, goodput } = figures.goodput.frame.points.at(-1);
  expectNear(throughput, 2.46, 0.01);
  expect(goodput).toBeLessThan(0.05);
});
