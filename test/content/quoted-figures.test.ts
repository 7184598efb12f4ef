import { max, mean, quantile } from 'd3-array';
import { expect, test } from 'vitest';
import { botCapacity } from '#content/bot-capacity.ts';
import { botOnGpu, botOnSlots } from '#content/bot-scenarios.ts';
import { caseScenario } from '#content/cases.ts';
import { facts as memory, figures } from '#content/chapters/kv-cache.facts.ts';
import { facts as budget } from '#content/chapters/latency-budget.facts.ts';
import { longRunP99Ms } from '#engine/napkin/equal-service.ts';
import { simulate } from '#engine/simulate.ts';
import { latenciesMs, spreadOf } from '#engine/stats/latencies.ts';
import { overSeeds } from '#engine/stats/seeds.ts';
import { summarize } from '#engine/stats/summary.ts';
import { settle } from '#views/index.ts';
import { expectNear, seeds } from '../support/runs.ts';

test.each([
  [2, 1],
  [2, 2],
  [8, 8],
])('the exact p99 of %i slots at %i a second is what a long simulation finds', (slots, rate) => {
  const totalsMs = latenciesMs(simulate(botOnSlots(slots, { rate, seconds: 2e6 / rate })), 'e2eMs');
  expectNear(longRunP99Ms(slots, rate, 812), quantile(totalsMs, 0.99), 0.025);
});

test('chapter 3’s true p99 is 5.2 s', async () => {
  expectNear((await settle('reruns', { requests: 20 })).frame.trueMs, 5200, 0.01);
});

test('chapter 4’s sums follow the card', () => {
  // 85 GB × 92%, less 16.06 GB of weights and about half a gigabyte.
  expectNear(figures.memory.frame.poolBytes, 61.6e9, 0.01);
  expect([memory.fits, memory.fitsReserved, memory.fitsOlder]).toEqual([276, 57, 37]);
});

test('the mean demand on chapter 4’s pool is just under what it holds', async () => {
  const { scenario } = (await settle('pressure')).frame;
  const seconds = mean(overSeeds(scenario, 20, (run) => spreadOf(run, 'e2eMs').mean)) / 1000;
  expectNear(memory.pressure.seconds, seconds, 0.15);
  expectNear((1000 * memory.pressure.inFlight) / memory.pressure.poolTokens, 0.9, 0.11);
});

test('no request in the figures on Llama-2 is too long for it', async () => {
  for (const [view, changes] of [
    ['pressure', { answerTokens: 900 }],
    ['headroom', {}],
    ['stall', {}],
  ]) {
    const { scenario } = (await settle(view, changes)).frame;
    expect(max(overSeeds(scenario, 10, (run) => summarize(run).invalid)), view).toBe(0);
  }
});

test('chapter 5’s levers can put 15 a second on one GPU', () => {
  const scenario = botOnGpu(
    { rate: 15, seconds: 300, sharedPrefix: { groups: 16, tokens: 1000 } },
    { weights: 'fp8' },
  );
  expect(max(overSeeds(scenario, 10, (run) => spreadOf(run, 'e2eMs').p99))).toBeLessThan(2000);
});

test('chapter 6’s limit of 36 fits its memory, 16 is too few, and a small test passes what a large one fails', () => {
  expect(budget.longRequestsFit).toBe(42);
  const meansMs = overSeeds(caseScenario('worked'), 10, (run) => spreadOf(run, 'e2eMs').mean);
  expect(Math.min(...meansMs)).toBeGreaterThan(8000);
  expect(budget.passes.small).toBeGreaterThan(0.8 * budget.passes.of);
  expect(budget.passes.large).toBe(0);
});

test('chapter 7’s server starts at about 60% of its capacity', () => {
  expectNear(10 / botCapacity({ maxSeqs: 128 }), 0.6, 0.08);
});

test('chapter 8’s charts never show many more answers than the server can finish', async () => {
  const capacity = botCapacity({ maxSeqs: 64 });
  expectNear(capacity / 30, 0.46, 0.05);
  for (const [view, changes] of [
    ['shedding', {}],
    ['shedding', { limit: 80 }],
    ['storm', { policy: 'shedding' }],
  ]) {
    for (const seed of seeds(8)) {
      const { lines } = (await settle(view, { ...changes, seed })).frame.panels[0];
      // Answers end in waves, so one short window can run a little ahead.
      expect(max(lines.find(({ label }) => label === 'answered').values)).toBeLessThan(1.25 * capacity);
    }
  }
});
