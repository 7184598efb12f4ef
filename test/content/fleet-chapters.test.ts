import { median } from 'd3-array';
import { expect, test } from 'vitest';
import { botCapacity } from '#content/bot-capacity.ts';
import { settle } from '#views/index.ts';
import { expectNear, seeds } from '../support/runs.ts';

const overSeeds = (view, changes, count = 12) =>
  Promise.all(seeds(count).map(async (seed) => (await settle(view, { ...changes, seed })).frame));

test('GPU utilisation and CPU look alike on a healthy server and a drowning one, and its own series do not', async () => {
  const [healthy, drowning] = await Promise.all(
    [1500, 2900].map((promptTokens) => overSeeds('dashboards', { promptTokens })),
  );
  const latest = (frame, id) =>
    [...frame.host, ...frame.serving]
      .find((panel) => panel.id === id)
      .lines.at(-1)
      .values.at(-1);
  healthy.forEach((well, i) => {
    for (const id of ['gpu', 'cpu']) expectNear(latest(drowning[i], id), latest(well, id), 0.01);
    expectNear(latest(drowning[i], 'finished'), latest(well, 'finished'), 0.2);
    expect(latest(drowning[i], 'kv')).toBeGreaterThan(3 * latest(well, 'kv'));
    expect(latest(drowning[i], 'ttft')).toBeGreaterThan(20 * latest(well, 'ttft'));
  });
});

test('vLLM’s buckets turn a short queue into 297 ms', async () => {
  const { trueMs, shownMs } = (await settle('buckets')).frame;
  expect([trueMs < 50, Math.round(shownMs)]).toEqual([true, 297]);
});

test('shedding keeps goodput that an unbounded queue, or too high a limit, loses', async () => {
  for (const { answeredRate } of await overSeeds('shedding', { limit: 80 }))
    expectNear(answeredRate, botCapacity({ maxSeqs: 64 }), 0.05);
  for (const limit of [256, 1000])
    for (const { answeredRate } of await overSeeds('shedding', { limit }))
      expect(answeredRate).toBeLessThan(0.5);
});

test.each(Object.entries({ immediate: 0, backoff: 0, jitter: 0, none: 1, budget: 1, shedding: 1 }))(
  'after the rush, with retries “%s”, the share served is %i',
  async (policy, share) => {
    for (const { answeredRate, askedRate } of await overSeeds('storm', { policy }))
      expect(answeredRate / askedRate).toBeCloseTo(share, 1);
  },
);

test('scaling on requests in flight meets the target on fewer GPU-hours than utilisation, and sooner than waiting', async () => {
  for (const {
    results: [utilisation, waiting, inFlight],
  } of await overSeeds('autoscalers', {})) {
    expect(inFlight.lateShare).toBeLessThan(0.01);
    expect(inFlight.gpuHours).toBeLessThan(0.8 * utilisation.gpuHours);
    expect(waiting.lateShare).toBeGreaterThan(0.05);
  }
  for (const { results } of await overSeeds('autoscalers', { riseSeconds: 5 }, 4))
    expect(results[2].lateShare).toBeGreaterThan(0.05);
});

test('five-minute averages hide a pool that runs dry', async () => {
  const frames = await overSeeds('headroom', {});
  expect(frames[0].leastAveragedShare).toBeGreaterThan(0.7);
  expect(median(frames, (frame) => frame.leastAveragedShare)).toBeGreaterThan(0.6);
  expect(frames.every(({ leastShare, preemptions }) => leastShare < 0.05 && preemptions > 0)).toBe(true);
});

test('a clock at 60% makes steps about twice as long', async () => {
  for (const { beforeMs, duringMs } of await overSeeds('throttle', {}))
    expectNear(duringMs / beforeMs, 2, 0.25);
});

test('each workload is limited by what the chapter says', async () => {
  const [agents, few, writing, reading] = await Promise.all(
    ['agents', 'few', 'writing', 'reading'].map(
      async (workload) => (await settle('utilisations', { workload })).frame,
    ),
  );
  expect(agents.busyShare).toBeLessThan(0.3);
  for (const frame of [few, writing]) expect(frame.bandwidthShare).toBeGreaterThan(4 * frame.computeShare);
  expect(reading.computeShare).toBeGreaterThan(2 * reading.bandwidthShare);
});
