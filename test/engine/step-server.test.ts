import { mean, deviation, quantile, sum } from 'd3-array';
import { randomLcg } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { nearestFit } from '#engine/hardware/efficiency.ts';
import { GPUS } from '#engine/hardware/gpus.ts';
import { MODELS } from '#engine/hardware/models.ts';
import { decodeSteps } from '#engine/server/speculation.ts';
import { summarize } from '#engine/stats/summary.ts';
import { expectNear, run, seeds } from '../support/runs.ts';

const H100 = { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'h100' };
const PERFECT = {
  weightsShare: 1,
  cacheShare: 1,
  matmulShare: 1,
  attentionShare: 1,
  layerUs: 0,
  sequenceUs: 0,
};
const trace = (...requests) => ({ kind: 'trace', requests });
const alone = (server, prompt = 1500, output = 200) =>
  summarize(run(trace([0, prompt, output]), { ...H100, ...server }));
const busy = (server, traffic) =>
  summarize(
    run({ kind: 'open', rate: 8, seconds: 120, preset: 'retrieval', ...traffic }, { ...H100, ...server }),
  );

describe('step time', () => {
  test('at peak rates it is the napkin’s, less the vocabulary tables that a pass skips', () => {
    const { ttftMs, tpotMs } = alone({ efficiency: PERFECT });
    expectNear(tpotMs.mean, (15.01 + 0.21) / 3.35, 0.005);
    expectNear(ttftMs.mean, (2 * 6.98 * 1500) / 989 + (4 * 32 * 4096 * 1500 * 750) / 989e9, 0.005);
  });

  test('int8 and int4 read fewer bytes for the same arithmetic; fp8 also computes faster where the card can', () => {
    const [bf16, fp8, int8, int4] = ['bf16', 'fp8', 'int8', 'int4'].map((weights) => alone({ weights }));
    expect([int8.ttftMs.mean, int4.ttftMs.mean]).toEqual([bf16.ttftMs.mean, bf16.ttftMs.mean]);
    expect(int4.tpotMs.mean).toBeLessThan(int8.tpotMs.mean);
    expect(fp8.ttftMs.mean).toBeLessThan(0.7 * bf16.ttftMs.mean);
    expect(alone({ gpu: 'a100', weights: 'fp8' }).ttftMs).toEqual(alone({ gpu: 'a100' }).ttftMs);
  });

  test('a mixture of experts reads two experts for one token and all eight for a crowd', () => {
    const stepMs = (concurrency) =>
      summarize(
        run(
          { kind: 'closed', concurrency, requests: concurrency, promptTokens: 1, outputTokens: 2 },
          { ...H100, gpu: 'h200', model: 'mixtral-8x7b', efficiency: PERFECT },
        ),
      ).tpotMs.mean;
    expectNear(stepMs(1), (2 * 12.9) / 4.8, 0.02);
    expectNear(stepMs(64), (2 * 46.7) / 4.8, 0.02);
  });

  test('a second GPU helps, by less than half', () => {
    const ratio = alone({ gpuCount: 2 }).e2eMs.mean / alone({}).e2eMs.mean;
    expect(ratio).toBeGreaterThan(0.5);
    expect(ratio).toBeLessThan(0.8);
  });

  test('a custom model and GPU with the catalogue’s numbers give the catalogue’s result', () => {
    const model = {
      layers: 32,
      hiddenSize: 4096,
      heads: 32,
      kvHeads: 8,
      intermediateSize: 14336,
      vocabulary: 128256,
    };
    const custom = alone({
      model,
      gpu: { family: 'hopper', memoryGb: 80, bandwidthGbPerS: 3350, bf16Tflops: 989 },
    });
    expect(custom.e2eMs).toEqual(alone({}).e2eMs);
    expect([custom.caveat, alone({}).caveat]).toEqual([expect.stringContaining('No measurements'), null]);
  });

  test.each([
    ['hopper', 'fp8', 'hopper fp8'],
    ['ada', 'bf16', 'hopper bf16'],
    ['blackwell', 'bf16', 'hopper bf16'],
    ['other', 'fp8', 'hopper fp8'],
  ])('%s %s uses the constants of %s', (family, arithmetic, expected) => {
    const fit = nearestFit(family, arithmetic);
    expect(`${fit.family} ${fit.arithmetic}`).toBe(expected);
  });

  test('every model runs on every GPU, given enough of them', () => {
    for (const model of Object.keys(MODELS)) {
      for (const gpu of Object.keys(GPUS))
        expect(alone({ model, gpu, gpuCount: 4, weights: 'int8' }).e2eMs.mean).toBeGreaterThan(100);
    }
  });
});

describe('memory', () => {
  test.each([
    [{ model: 'llama-3.1-70b' }, /weights take 141.GB.*77\.9.GB: give each replica more GPUs/],
    [{ gpuCount: 3 }, /32 attention heads/],
    [{ kind: 'tgi', speculation: { drafts: 2, acceptance: 0.5 } }, /not modelled/],
    [{ gpu: 'H1000' }, /server.gpu must be one of a10g/],
  ])('%j is refused with its arithmetic', (server, message) => {
    expect(() => alone(server)).toThrow(message);
  });

  test('a full cache makes vLLM preempt and TGI queue', () => {
    const [vllm, tgi] = ['vllm', 'tgi'].map((kind) => busy({ kind, kvTokens: 20_000 }, { preset: 'chat' }));
    expect([vllm.preemptions > 0, tgi.preemptions]).toEqual([true, 0]);
    expect(tgi.queueMs.mean).toBeGreaterThan(vllm.queueMs.mean);
  });

  test('work that would take minutes is refused at once', () => {
    expect(() => busy({}, { seconds: 10_000, outputTokens: 100_000 })).toThrow(/steps and the limit/);
  });
});

test('a shared prefix is computed once a replica, and not at all with caching off', () => {
  const traffic = { sharedPrefix: { groups: 4, tokens: 1000 } };
  const { completed, prefixHitShare } = busy({ replicas: 2 }, traffic);
  expectNear(prefixHitShare, ((completed - 8) * 992) / (completed * 1500), 1e-9);
  expect(busy({ prefixCaching: false }, traffic).prefixHitShare).toBe(0);
});

test.each([
  [5, 0.7, 199],
  [2, 0.3, 40],
  [7, 0.9, 600],
])('one draw stands in for %i drafts at %d over %i tokens', (drafts, acceptance, tokens) => {
  const random = randomLcg(0.5);
  const exact = seeds(5000).map(() => {
    let steps = 0;
    for (let made = 0; made < tokens; steps++, made++)
      for (let i = 0; i < drafts && random() < acceptance; i++) made++;
    return steps;
  });
  const stepsFor = decodeSteps({ drafts, acceptance }, 5000, 1);
  const drawn = seeds(5000).map((n) => stepsFor(n - 1, tokens));
  expectNear(mean(drawn), mean(exact), 0.01);
  expectNear(deviation(drawn), deviation(exact), 0.06);
});

test('drafts that are always refused give the plain schedule at a higher price', () => {
  const plain = alone({});
  const free = alone({ speculation: { drafts: 3, acceptance: 0, draftCost: 0 } });
  expectNear(free.e2eMs.mean, plain.e2eMs.mean, 1e-9);
  expect(alone({ speculation: { drafts: 3, acceptance: 0 } }).e2eMs.mean).toBeGreaterThan(
    1.1 * plain.e2eMs.mean,
  );
});

test.each([
  ['chat', 1020, 601],
  ['code', 1469, 251.5],
  ['long-context', 6909, 1118.5],
  ['summaries', 2730, 3271.3],
])('the %s preset has its trace’s median prompt and p99 answer', (preset, prompt, output) => {
  const { requests } = run({ kind: 'open', rate: 100, seconds: 4000, preset }, { kind: 'slots', slots: 1 });
  expectNear(quantile(requests.promptTokens, 0.5), prompt, 0.02);
  expectNear(sum(requests.outputTokens, (tokens) => Number(tokens > output)) / requests.count, 0.01, 0.06);
});
