import { sum } from 'd3-array';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { autoscalerOf } from '#engine/fleet/autoscaler.ts';
import { parseScenario } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';
import { summarize } from '#engine/stats/summary.ts';
import { expectNear, run } from '../support/runs.ts';

const H100 = { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'h100' };
const SLOT = { kind: 'slots', slots: 1 };
const open = (rate, seconds, more) => ({ kind: 'open', rate, seconds, preset: 'retrieval', ...more });
const sentAt = (...timesMs) => ({ kind: 'trace', requests: timesMs.map((ms) => [ms, 1500, 200]) });
const summaryOf = (traffic, server, rest) => summarize(run(traffic, server, 1, rest));

test('a concurrency limit equal to the slots refuses as Erlang B says', () => {
  const { rejected, requests } = summaryOf(
    open(2 / 0.812, 100_000),
    { ...SLOT, slots: 3 },
    { fleet: { maxConcurrent: 3 } },
  );
  expectNear(rejected / requests, 8 / 6 / (1 + 2 + 2 + 8 / 6), 0.02);
});

test('an invalid request never queues and is never retried, however large', () => {
  const traffic = {
    kind: 'trace',
    requests: [
      [0, 9e6, 5],
      [0, 100, 5],
    ],
  };
  expect(
    summaryOf(traffic, H100, { fleet: { maxPromptTokens: 8192 }, clients: { retries: 3 } }),
  ).toMatchObject({ invalid: 1, completed: 1, attempts: 2, rejected: 0 });
});

describe('timeouts', () => {
  // The second would run from 812 to 1,624 ms, and gives up at 1,100.
  const timingOut = (cancels) =>
    run(sentAt(0, 100, 1000), SLOT, 1, { clients: { timeoutMs: 1000, cancels } });

  test('a cancellation frees the slot for the next', () => {
    expect(summarize(timingOut(true))).toMatchObject({ completed: 2, timedOut: 1, durationMs: 1912 });
    expect(timingOut(true).wastedTokens).toBe((1100 - 824) / 4);
  });

  test('without one, the server works for clients that have left', () => {
    expect(summarize(timingOut(false))).toMatchObject({
      completed: 1,
      timedOut: 2,
      durationMs: 2436,
      wastedTokenShare: 2 / 3,
    });
  });
});

describe('retries', () => {
  const refusedAt100 = (clients) =>
    run(sentAt(0, 100), SLOT, 1, {
      fleet: { maxConcurrent: 1 },
      clients: { retries: 3, backoffMs: 200, ...clients },
    });
  const retriesMs = ({ attempts }) => [...attempts.arrivalMs.subarray(2, attempts.count)];

  test('back off by doubling, and latency counts from the first try', () => {
    const result = refusedAt100({ backoff: 'exponential' });
    expect(retriesMs(result)).toEqual([300, 700, 1500]);
    expect(summarize(result)).toMatchObject({
      requests: 2,
      attempts: 5,
      completed: 2,
      e2eMs: { max: 1400 + 812 },
    });
  });

  test('made at once meet the same refusal', () => {
    expect(summarize(refusedAt100({ backoff: 'immediate' }))).toMatchObject({ attempts: 5, rejected: 1 });
  });

  test('with jitter fall inside the backoff', () => {
    const [first] = retriesMs(refusedAt100({ backoff: 'jitter' }));
    expect(first > 100 && first < 300).toBe(true);
  });

  test('stay within their budget', () => {
    const { attempts, requests } = summaryOf(open(20, 500), SLOT, {
      fleet: { maxConcurrent: 1 },
      clients: { retries: 2, retryBudget: 0.1 },
    });
    expectNear(attempts / requests, 1.1, 0.002);
  });
});

test('a stream that breaks is counted, wasted and not retried', () => {
  const summary = summaryOf(open(5, 4000), H100, {
    fleet: { streamFailureShare: 0.1 },
    clients: { retries: 2 },
  });
  expectNear(summary.failed / summary.requests, 0.1, 0.06);
  expectNear(summary.wastedTokenShare, 0.05 / 0.95, 0.08);
  expect(summary.attempts).toBe(summary.requests);
});

describe('faults', () => {
  test('a lost replica breaks its streams and drops its queue, and only the dropped are retried', () => {
    const rest = {
      fleet: { faults: [{ kind: 'lost-replica', atSeconds: 0.5, seconds: 0.2 }] },
      clients: { retries: 1, backoff: 'exponential' },
    };
    expect(summaryOf(sentAt(0, 10), SLOT, rest)).toMatchObject({
      failed: 1,
      completed: 1,
      attempts: 3,
      durationMs: 1812,
    });
  });

  test('half the clock doubles prefill and slows decode far less, until the fault ends', () => {
    const { requests } = run(sentAt(0, 10_000), H100, 1, {
      fleet: { faults: [{ kind: 'slow-clocks', atSeconds: 0, seconds: 5, clockShare: 0.5 }] },
    });
    const { arrivalMs, firstTokenMs, finishMs } = requests;
    expectNear(firstTokenMs[0] / (firstTokenMs[1] - arrivalMs[1]), 2, 0.01);
    expectNear((finishMs[0] - firstTokenMs[0]) / (finishMs[1] - firstTokenMs[1]), 1.22, 0.05);
  });

  test('a shift in lengths holds for its window', () => {
    const faults = [{ kind: 'longer-prompts', atSeconds: 1, seconds: 1, factor: 3 }];
    expect([...run(sentAt(0, 1000, 2000), SLOT, 1, { fleet: { faults } }).requests.promptTokens]).toEqual([
      1500, 4500, 1500,
    ]);
  });

  test('a cold cache misses for its window, then once more', () => {
    const traffic = { kind: 'trace', requests: [0, 1, 2, 3, 4].map((s) => [1000 * s, 1000, 5, 'a', 800]) };
    const hits = (faults) => run(traffic, H100, 1, { fleet: { faults } }).cachedPromptTokens / 800;
    expect([
      hits([]),
      hits([{ kind: 'cold-cache', atSeconds: 2 }]),
      hits([{ kind: 'cold-cache', atSeconds: 2, seconds: 1 }]),
    ]).toEqual([4, 3, 2]);
  });
});

test('least load beats round robin on mixed lengths, and affinity keeps the prefixes', () => {
  const mixed = (routing) =>
    summaryOf(open(4, 3000, { preset: 'chat' }), { ...SLOT, replicas: 5 }, { fleet: { routing } }).queueMs
      .p99;
  expect(mixed('least-load')).toBeLessThan(0.7 * mixed('round-robin'));
  const hits = (routing) =>
    summaryOf(
      open(8, 600, { sharedPrefix: { groups: 80, tokens: 1400 } }),
      { ...H100, replicas: 4, kvTokens: 40_000 },
      { fleet: { routing } },
    ).prefixHitShare;
  expect(hits('prefix-affinity')).toBeGreaterThan(2 * hits('round-robin'));
});

describe('the autoscaler', () => {
  const settings = { target: 100, minReplicas: 1, maxReplicas: 50 };
  test.each([
    ['doubles for twice the target', [200, 200, 200], 3, 6],
    ['ignores 10%', [109, 109], 2, 2],
    ['takes a single replica to at most four', [5000], 1, 4],
    ['at most doubles three', [5000, 5000, 5000], 3, 6],
    ['at most doubles a large one', new Array(8).fill(900), 8, 16],
    ['counts starting replicas as idle on the way up', [190, 190], 4, 4],
    ['stops at its maximum', new Array(40).fill(200), 40, 50],
  ])('%s', (_, signals, replicas, expected) => {
    expect(autoscalerOf(settings, replicas)(signals, replicas)).toBe(expected);
  });

  test('waits five minutes before it shrinks', () => {
    const desired = autoscalerOf(settings, 4);
    const answers = Array.from({ length: 20 }, () => desired([50, 50, 50, 50], 4));
    expect(answers.slice(-2)).toEqual([4, 2]);
  });

  test('pays for a replica from its start, and uses it only after its cold start', () => {
    const autoscaler = { signal: 'waiting', target: 1, maxReplicas: 2, coldStartSeconds: 60 };
    const { members } = run(open(2, 600), SLOT, 1, { fleet: { autoscaler } });
    expect(members[1]).toMatchObject({ sinceMs: 15_000, readyAtMs: 75_000 });
  });
});

test('goodput counts only requests within their targets, and cost follows GPU-hours', () => {
  expect(summaryOf(sentAt(0, 0, 0), SLOT, { targets: { e2eMs: 2000 } })).toMatchObject({
    goodShare: 2 / 3,
    goodputPerSecond: 2000 / 2436,
  });
  const summary = summaryOf(open(10, 3600), { ...H100, gpuCount: 2, replicas: 2, dollarsPerGpuHour: 1.8 });
  expectNear(summary.gpuHours, 4, 0.002);
  expectNear(summary.dollarsPerMillionTokens, 1, 0.02);
});

test('whatever goes wrong, every attempt ends once, every replica empties, and watching changes nothing', async () => {
  const between = (min, max) => fc.integer({ min, max });
  const when = { atSeconds: between(0, 40), seconds: between(0, 30) };
  const scenarios = fc.record({
    seed: between(1, 1000),
    traffic: fc.constantFrom(
      open(12, 50, { preset: 'chat', sharedPrefix: { groups: 5, tokens: 300 }, upstreamMs: 20 }),
      {
        kind: 'closed',
        concurrency: 30,
        requests: 200,
        promptTokens: 300,
        outputTokens: { kind: 'exponential', mean: 500 },
      },
    ),
    server: fc
      .tuple(
        fc.constantFrom(
          { ...SLOT, slots: 4 },
          ...['vllm', 'tgi', 'static'].map((kind) => ({
            ...H100,
            kind,
            kvTokens: 16_000,
            maxBatchedTokens: 512,
          })),
          { ...H100, kvTokens: 16_000, speculation: { drafts: 3, acceptance: 0.6 } },
        ),
        between(1, 3),
      )
      .map(([server, replicas]) => ({ ...server, replicas })),
    clients: fc.record({
      timeoutMs: fc.constantFrom(null, 10, 900, 4000),
      cancels: fc.boolean(),
      retries: between(0, 2),
      backoff: fc.constantFrom('immediate', 'jitter'),
    }),
    fleet: fc.record({
      routing: fc.constantFrom('round-robin', 'least-load', 'prefix-affinity'),
      maxConcurrent: fc.constantFrom(null, 5, 40),
      maxPromptTokens: fc.constantFrom(null, 3000),
      streamFailureShare: fc.constantFrom(0, 0.2),
      autoscaler: fc.constantFrom(null, {
        signal: 'in-flight',
        target: 10,
        maxReplicas: 5,
        coldStartSeconds: 10,
      }),
      faults: fc.array(
        fc.oneof(
          fc.record({ kind: fc.constant('lost-replica'), ...when }),
          fc.record({ kind: fc.constant('slow-clocks'), clockShare: fc.constant(0.5), ...when }),
        ),
        { maxLength: 3 },
      ),
    }),
  });
  await fc.assert(
    fc.property(scenarios, (input) => {
      const scenario = parseScenario(input);
      const result = simulate(scenario);
      const summary = summarize(result);
      expect(summary.completed + summary.rejected + summary.invalid + summary.timedOut + summary.failed).toBe(
        summary.requests,
      );
      expect(sum(result.attemptCounts)).toBe(summary.attempts);
      expect(summary.attempts).toBeLessThanOrEqual(summary.requests * (1 + scenario.clients.retries));
      if (scenario.clients.retries === 0)
        expect(summary.e2eMs.max ?? 0).toBeLessThanOrEqual(scenario.clients.timeoutMs ?? Infinity);
      for (const { replica } of result.members)
        expect(replica.read(summary.durationMs)).toMatchObject({ running: 0, waiting: 0, kvShare: 0 });
      expect(summarize(simulate(scenario, { scrape: { everyMs: 15_000, read() {} } })).e2eMs).toEqual(
        summary.e2eMs,
      );
    }),
    { numRuns: 5 * fc.readConfigureGlobal().numRuns },
  );
});
