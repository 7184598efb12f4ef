import { median } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { recordDrill } from '#content/drill.ts';
import { DRILL_IDS, loadExercise } from '#content/exercises.ts';
import { INCIDENT_CAUSES } from '#content/incident-causes.ts';
import { dashboardOf } from '#engine/telemetry/dashboard.ts';
import { deal } from '#grading/question.ts';
import { settle } from '#views/index.ts';
import { expectNear, seeds } from '../support/runs.ts';

const overSeeds = (view, changes, count = 12) =>
  Promise.all(seeds(count).map(async (seed) => (await settle(view, { ...changes, seed })).frame));

test('GPU utilisation, CPU and memory look alike on a healthy server and a drowning one', async () => {
  const [healthy, drowning] = await Promise.all(
    [1500, 2900].map((promptTokens) => overSeeds('dashboards', { promptTokens })),
  );
  const latest = (frame, id) =>
    [...frame.host, ...frame.serving]
      .find((panel) => panel.id === id)
      .lines.at(-1)
      .values.at(-1);
  healthy.forEach((well, i) => {
    for (const id of ['gpu', 'cpu', 'memory']) expectNear(latest(drowning[i], id), latest(well, id), 0.01);
    expectNear(latest(drowning[i], 'finished'), latest(well, 'finished'), 0.2);
    expect(latest(drowning[i], 'ttft')).toBeGreaterThan(20 * latest(well, 'ttft'));
  });
});

test('vLLM’s buckets turn a short queue into 297 ms', async () => {
  const { trueMs, shownMs } = (await settle('buckets')).frame;
  expect([trueMs < 50, Math.round(shownMs)]).toEqual([true, 297]);
});

test('shedding keeps goodput that an unbounded queue, or too high a limit, loses', async () => {
  for (const { answeredRate } of await overSeeds('shedding', { limit: 80 }))
    expectNear(answeredRate, 15, 0.08);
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

/** What each cause's evidence looks like. `at(panel, line)` gives a line's values before the onset and at the page. */
const SIGNS = {
  traffic: (at) => at('traffic', 1).now > 1.5 * at('traffic', 1).before,
  memory: (at) =>
    at('kv').now > 0.95 && at('preemptions').now > 1 && at('lengths', 1).now > 2 * at('lengths', 1).before,
  stalls: (at) => at('itl', 1).now > 15 * at('itl', 0).now && at('lengths').now > 1.5 * at('lengths').before,
  limit: (at) => at('errors').now > 3 && at('queue', 1).now < 5,
  retries: (at) =>
    at('traffic').now > 2.5 * at('traffic', 1).now && at('traffic', 1).now < 1.2 * at('traffic', 1).before,
  abandoned: (at) => at('connections').now > 3 * at('connections', 1).now,
  prefixes: (at) => at('hits').now < 0.6 * at('hits').before,
  clocks: (at) => at('clocks').now < 1000 && at('balance').now > 5 * at('balance', 1).now,
  late: (at) =>
    at('queue', 1).values.some(
      (waiting, i) => waiting > 500 && at('replicas').values[i] > at('replicas', 1).values[i],
    ),
};

describe.each(DRILL_IDS)('the drill %s', async (id) => {
  const exercise = await loadExercise(id);
  const { drill } = exercise;

  test('shows its own evidence, and its title does not name it', () => {
    for (const seed of seeds(5)) {
      const recording = recordDrill(drill, seed);
      const at = (panel, line = 0) => {
        const { values } = dashboardOf(recording, [panel])[0].lines[line];
        return { values, before: values[13], now: values.at(-1) };
      };
      expect(SIGNS[drill.cause](at), `seed ${seed}`).toBe(true);
    }
    expect(
      INCIDENT_CAUSES[drill.cause].name
        .toLowerCase()
        .split(' ')
        .filter((word) => word.length > 4 && drill.title.toLowerCase().includes(word)),
    ).toEqual([]);
  });

  test('is mended by the right fixes and by no other', () => {
    for (const seed of seeds(5)) {
      const { variant } = deal(exercise, seed);
      expect(
        variant.fixes.map((fix) => variant.tryOut(fix.id).checks.every(({ met }) => met)),
        `seed ${seed}`,
      ).toEqual(drill.fixes.map(({ works = false }) => works));
    }
  });
});

test('every drill has a different cause', async () => {
  const causes = await Promise.all(DRILL_IDS.map(async (id) => (await loadExercise(id)).drill.cause));
  expect(new Set(causes).size).toBe(DRILL_IDS.length);
});
