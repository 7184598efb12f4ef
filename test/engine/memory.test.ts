import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { STARTUP_LOGS } from '#content/startup-logs.ts';
import { GPUS } from '#engine/hardware/gpus.ts';
import { MODELS } from '#engine/hardware/models.ts';
import { parseScenario } from '#engine/scenario.ts';
import { deploymentOf, memoryOf } from '#engine/server/deployment.ts';
import { workspaceOf } from '#engine/server/workspace.ts';
import { summarize } from '#engine/stats/summary.ts';
import { expectNear, run } from '../support/runs.ts';

const GIB = 2 ** 30;
const ONE_REQUEST = { kind: 'trace', requests: [[0, 1, 1]] };
const LLAMA = { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'h100' };
const filled = (server) => parseScenario({ traffic: ONE_REQUEST, server: { ...LLAMA, ...server } }).server;
const kvTokens = (server) => summarize(run(ONE_REQUEST, { ...LLAMA, ...server })).kvTokens;

describe('against vLLM’s start-up logs', () => {
  test.each(STARTUP_LOGS)('$name', ({ server, loggedTokens }) => {
    expectNear(kvTokens(server), loggedTokens, 0.07);
  });

  test('an idle A100 showed 74,143 MiB in use, and a smaller cache frees the difference', () => {
    const heldBytes = (server) => {
      const { heldShare, totalBytes } = deploymentOf(filled({ gpu: 'a100', ...server }));
      return heldShare * totalBytes;
    };
    expectNear(heldBytes({}), 74_143 * 2 ** 20, 0.01);
    expectNear(heldBytes({ kvTokens: 160_000 }) - heldBytes({ kvTokens: 80_000 }), 80_000 * 131_072, 1e-6);
  });

  test.each([
    [128_256, 256, 1.19],
    [151_936, 256, 1.4],
    [151_936, 1024, 5.58],
  ])('sampling from %i tokens for %i sequences takes %d GiB', (vocabulary, sequences, gib) => {
    const { bytesPerSequence } = workspaceOf(
      filled({}),
      { ...MODELS['llama-3.1-8b'], vocabulary },
      GPUS.h100,
    );
    expectNear(sequences * bytesPerSequence, gib * GIB, 0.03);
  });
});

test('an fp8 cache holds twice the tokens, and kvTokens is for one replica', () => {
  expectNear(kvTokens({ kvCache: 'fp8' }), 2 * kvTokens({}), 0.001);
  expect(kvTokens({ replicas: 3 })).toBe(kvTokens({}));
  expect(kvTokens({ kvTokens: 5000 })).toBe(4992);
});

test('a custom GPU has the decimal gigabytes that it says', () => {
  expect(memoryOf(filled({ gpu: { memoryGb: 80, bandwidthGbPerS: 1000, bf16Tflops: 100 } })).totalBytes).toBe(
    80e9,
  );
});

test('70B fits one H100 in fp8 and two in bf16, with little room', () => {
  expect(kvTokens({ model: 'llama-3.1-70b', weights: 'fp8' })).toBeGreaterThan(4000);
  expectNear(kvTokens({ model: 'llama-3.1-70b', gpuCount: 2, maxSeqs: 256 }), 30_000, 0.1);
});

test('larger batch limits never enlarge the cache, and never stop a model from fitting', async () => {
  const limits = fc.record({
    maxSeqs: fc.integer({ min: 1, max: 1e6 }),
    maxBatchedTokens: fc.integer({ min: 16, max: 1e7 }),
  });
  await fc.assert(
    fc.property(fc.constantFrom(...Object.keys(GPUS)), limits, limits, (gpu, a, b) => {
      const [smaller, larger] = [Math.min, Math.max].map((pick) =>
        kvTokens({
          gpu,
          maxSeqs: pick(a.maxSeqs, b.maxSeqs),
          maxBatchedTokens: pick(a.maxBatchedTokens, b.maxBatchedTokens),
        }),
      );
      expect(larger).toBeLessThanOrEqual(smaller);
      expect(larger).toBeGreaterThan(8000);
    }),
  );
});

test.each([
  [{ gpu: 'h100' }, 60_000],
  [{ gpu: 'a100' }, 21_000],
  [{ gpu: 'l4' }, 8000],
  [{ gpu: 'b200' }, 4096],
  [{ gpu: 'rtx4090' }, 4096],
  [{ gpu: 'h100', model: 'llama-2-13b' }, 4096],
])('TGI with %j chooses a budget of about %i, and nine tenths of the memory', (server, tokens) => {
  const { maxBatchedTokens, memoryShare } = filled({ kind: 'tgi', ...server });
  expectNear(maxBatchedTokens, tokens, 0.02);
  expect(memoryShare).toBe(0.9);
});

test('two MI300X share one link, and eight use seven each', () => {
  const prefillMs = (gpu, gpuCount) =>
    summarize(
      run({ kind: 'trace', requests: [[0, 4000, 1]] }, { ...LLAMA, model: 'llama-3.1-70b', gpu, gpuCount }),
    ).ttftMs.mean;
  const withLink = (linkGbPerS) => ({ memoryGb: 206, bandwidthGbPerS: 5300, bf16Tflops: 1307, linkGbPerS });
  expect(prefillMs('mi300x', 2)).toBe(prefillMs(withLink(64), 2));
  expect(prefillMs('mi300x', 8)).toBe(prefillMs(withLink(448), 8));
});
