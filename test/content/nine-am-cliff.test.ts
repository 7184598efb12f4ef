import { expect, test } from 'vitest';
import { botOnSlots } from '#content/bot-scenarios.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { intervalOf, overSeeds } from '#engine/stats/seeds.ts';
import { settle } from '#views/index.ts';
import { expectNear, seeds } from '../support/runs.ts';

const p99sMs = (slots, traffic) =>
  overSeeds(botOnSlots(slots, { seconds: 3600, ...traffic }, 1000), 60, (run) => spreadOf(run, 'e2eMs').p99);
const hours = (slots, traffic) => intervalOf(p99sMs(slots, traffic));

test('two slots keep the promise at 1/s, and p99 triples at 2/s', () => {
  expectNear(hours(2, { rate: 1 }).median, 1800, 0.05);
  expect(hours(2, { rate: 1 }).high).toBeLessThan(2000);
  expectNear(hours(2, { rate: 2 }).median, 5200, 0.1);
});

test('at 6/s five slots give over 10 s, six still miss, and seven and eight pass', () => {
  expect(hours(5, { rate: 6 }).median).toBeGreaterThan(10_000);
  expectNear(hours(6, { rate: 6 }).median, 2200, 0.05);
  expect(hours(7, { rate: 6 }).high).toBeLessThan(2000);
  expectNear(hours(8, { rate: 6 }).median, 1200, 0.05);
});

test('six slots pass about three one-minute tests in four', () => {
  expectNear(p99sMs(6, { rate: 6, seconds: 60 }).filter((ms) => ms <= 2000).length / 60, 0.75, 0.2);
});

test('past capacity p99 depends on the window: 85 s for a minute, 85 minutes for an hour', () => {
  expectNear(hours(2, { rate: 6, seconds: 60 }).median, 85_000, 0.05);
  expectNear(hours(2, { rate: 6 }).median, 85 * 60_000, 0.02);
});

test('the spike drains at about half past twelve, and 11:00 still waits most of an hour', async () => {
  for (const seed of seeds(20)) {
    const { frame } = await settle('morning', { seed });
    expect(Math.abs(frame.drainedHour - 12.43)).toBeLessThan(0.15);
    expectNear(frame.windows.find(({ fromHour }) => fromHour === 11).p99Ms, 51 * 60_000, 0.1);
  }
});

test('with 400-token answers even eight slots fail', () => {
  expect(Math.min(...p99sMs(8, { rate: 6, seconds: 60, outputTokens: 400 }))).toBeGreaterThan(2000);
});

test('the knee vanishes with even arrivals, comes sooner with bursts and later in a large pool', async () => {
  const breaksAt = async (changes) => (await settle('knee', changes)).frame.breaksAt;
  const usual = await breaksAt({});
  expect(await breaksAt({ arrivals: 'even' })).toBeNull();
  expect(await breaksAt({ arrivals: 'bursty' })).toBeLessThan(usual);
  expect(await breaksAt({ slots: 16 })).toBeGreaterThan(usual + 0.3);
});

test('sizing the sample log for its mean rate fails', async () => {
  const { forMean, needed } = (await settle('replay')).frame.sizing;
  expect(forMean.p99Ms).toBeGreaterThan(20_000);
  expect(needed.p99Ms).toBeLessThanOrEqual(2000);
});
