import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { launchCommand } from '#advice/launch/launch-command.ts';
import { GPUS } from '#engine/hardware/gpus.ts';
import { MODELS } from '#engine/hardware/models.ts';
import { parseScenario } from '#engine/scenario.ts';
import { contextLimitOf } from '#engine/server/context-limit.ts';
import { deploymentOf } from '#engine/server/deployment.ts';
import { simulate } from '#engine/simulate.ts';
import { InputError } from '#text/input-error.ts';
import { start } from '../support/real-servers.ts';
import { expectNear } from '../support/runs.ts';

const FLAVOURS = ['vllm', 'tgi', 'sglang'];
const traffic = {
  kind: 'open',
  rate: 200,
  seconds: 0.5,
  promptTokens: { kind: 'uniform', min: 1, max: 900 },
  outputTokens: 20,
};
const scenarioOf = (server, fleet = {}) =>
  parseScenario({ traffic, server: { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'h100', ...server }, fleet });
const command = (flavour, server, fleet) => launchCommand(scenarioOf(server, fleet), flavour);
const started = (flavour, server, fleet) =>
  start(flavour, command(flavour, server, fleet), scenarioOf(server).server);
const hasCommand = (text) => !text.includes('cannot start this set-up');

const between = (min, max) => fc.integer({ min, max });
const someOf = (required, optional) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });
const seldom = (arbitrary) => fc.oneof({ arbitrary, weight: 1 }, { arbitrary: fc.constant(null), weight: 3 });
const CUSTOM = {
  layers: 24,
  hiddenSize: 2048,
  heads: 16,
  kvHeads: 2,
  intermediateSize: 8192,
  vocabulary: 50_000,
};

function openable([server, fleet]) {
  try {
    return scenarioOf(server, fleet);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

const scenarios = (kinds, memoryShares) =>
  fc
    .tuple(
      someOf(
        {
          kind: fc.constantFrom(...kinds),
          model: fc.constantFrom(...Object.keys(MODELS), CUSTOM),
          gpu: fc.constantFrom(...Object.keys(GPUS)),
          gpuCount: fc.constantFrom(1, 1, 1, 1, 2, 2, 4, 5, 7, 8, 16),
        },
        {
          weights: fc.constantFrom('bf16', 'fp8', 'int8', 'int4'),
          kvCache: fc.constantFrom('bf16', 'fp8'),
          maxSeqs: fc.oneof(between(1, 300), between(1, 1e6)),
          maxBatchedTokens: fc.oneof(between(16, 3000), between(16, 1e7)),
          memoryShare: fc.constantFrom(...memoryShares),
          kvTokens: seldom(between(16, 600_000)),
          maxContextTokens: seldom(between(16, 200_000)),
          prefixCaching: fc.boolean(),
          speculation: seldom(fc.record({ drafts: between(1, 15), acceptance: fc.constant(0.6) })),
        },
      ),
      someOf(
        {},
        { maxConcurrent: between(1, 2000), maxPromptTokens: fc.oneof(between(1, 9000), between(1, 200_000)) },
      ),
    )
    .map(openable)
    .filter(Boolean);

const MANY = { numRuns: 10 * fc.readConfigureGlobal().numRuns };

test.each(FLAVOURS)('every %s command starts, even if the real cache is a tenth smaller', async (flavour) => {
  const seen = { commands: 0, all: 0 };
  await fc.assert(
    fc.property(scenarios(['vllm', 'tgi', 'static'], [0.5, 0.85, 0.9, 0.95, 1]), (scenario) => {
      const text = launchCommand(scenario, flavour);
      seen.all++;
      if (!hasCommand(text)) return;
      seen.commands++;
      for (const luck of [1, 0.9]) start(flavour, text, scenario.server, luck);
    }),
    MANY,
  );
  expect(seen.commands / seen.all).toBeGreaterThan(0.5);
});

test.each(['vllm', 'tgi'])('a %s command, read back and simulated, gives the same run', async (kind) => {
  await fc.assert(
    fc.property(scenarios([kind], [0.5, 0.85, 0.9, 0.94]), (scenario) => {
      const text = launchCommand(scenario, kind);
      fc.pre(hasCommand(text) && !text.includes('cannot be set here'));
      const { server, fleet } = scenario;
      const { poolTokens, contextTokens, drafts, maxConcurrent, maxPromptTokens, ...settings } = start(
        kind,
        text,
        server,
      );
      const simulatedTokens = deploymentOf(server).poolTokens;
      // With drafts, fewer sequences fit a step than the simulator set memory aside for.
      if (drafts) expect(poolTokens).toBeGreaterThanOrEqual(simulatedTokens);
      else expect(Math.abs(poolTokens - simulatedTokens)).toBeLessThan(0.01 * simulatedTokens + 1000);
      if (!text.includes('may be shorter') && !drafts)
        expectNear(contextTokens, contextLimitOf(server), 0.02);
      expect(drafts).toBe(server.speculation?.drafts);

      // Requests past a shorter limit are the one difference that the command owns up to.
      fc.pre(contextTokens > 920);
      const readBack = {
        ...scenario,
        server: { ...server, ...settings, kvTokens: simulatedTokens },
        fleet: {
          ...fleet,
          maxConcurrent,
          maxPromptTokens: text.includes('in your gateway')
            ? fleet.maxPromptTokens
            : (maxPromptTokens ?? null),
        },
      };
      expect(simulate(readBack).requests.finishMs).toEqual(simulate(scenario).requests.finishMs);
    }),
    { numRuns: 3 * fc.readConfigureGlobal().numRuns },
  );
});

test('an SGLang command keeps the model, the cache and the limits', async () => {
  await fc.assert(
    fc.property(scenarios(['vllm'], [0.5, 0.85, 0.9, 0.94]), (scenario) => {
      const text = launchCommand(scenario, 'sglang');
      fc.pre(hasCommand(text) && !text.includes('cannot be set here'));
      const { server, fleet } = scenario;
      const { gpuCount, weights, kvCache, prefixCaching, speculation } = server;
      const { poolTokens, totalBytes, kvBytesPerToken } = deploymentOf(server);
      const real = start('sglang', text, server);
      expect(real).toMatchObject({
        gpuCount,
        weights,
        kvCache,
        prefixCaching,
        drafts: speculation?.drafts,
        mixesChunks: !speculation,
      });
      expect(real.maxConcurrent).toBe(Math.max(2, fleet.maxConcurrent ?? Infinity));
      expect(Math.abs(real.maxBatchedTokens - Math.min(server.maxBatchedTokens, poolTokens))).toBeLessThan(
        64,
      );
      expect(Math.abs(real.poolTokens - poolTokens) * kvBytesPerToken).toBeLessThan(0.002 * totalBytes);
    }),
    MANY,
  );
});

describe('vLLM', () => {
  test('a chunk of 256 lowers the batch limit with it', () => {
    expect(started('vllm', { maxBatchedTokens: 256 })).toMatchObject({ maxSeqs: 256, maxBatchedTokens: 256 });
  });

  test('the context is the model’s where it fits, and found by the server where it may not', () => {
    expect(command('vllm', {})).toContain('--max-model-len 131072');
    expect(command('vllm', { gpu: 'l4' })).toContain('--max-model-len auto');
    expect(command('vllm', { gpu: 'l4', maxContextTokens: 8192 })).toContain('--max-model-len 8192');
  });

  test('a TGI scenario gets a share and a batch limit that vLLM can start with', () => {
    expect(started('vllm', { kind: 'tgi' })).toMatchObject({ memoryShare: 0.9, maxSeqs: 1024 });
    expect(started('vllm', { kind: 'tgi', memoryShare: 1 }).memoryShare).toBe(0.99);
  });

  test.each([
    [
      '--max-model-len 131072 --max-num-seqs 1024 --max-num-batched-tokens 256',
      'h100',
      /at least max_num_seqs/,
    ],
    ['--max-num-seqs 256 --max-num-batched-tokens 2048', 'l4', /does not fit the cache/],
    ['--max-num-seqs 256 --max-num-batched-tokens 2048 --gpu-memory-utilization 1', 'h100', /free memory/],
  ])('the rules refuse %s on the %s', (flags, gpu, error) => {
    expect(() => start('vllm', `vllm serve MODEL ${flags}`, { model: 'llama-3.1-8b', gpu })).toThrow(error);
  });
});

test('SGLang shares a limit of 80 between the batch and a queue with room in it', () => {
  expect(command('sglang', {}, { maxConcurrent: 80 })).toMatch(
    /--max-running-requests 64 .*--max-queued-requests 16 /s,
  );
});

test('TGI gets vLLM’s share whole, and finds the int4 method for itself', () => {
  expect(started('tgi', {}).memoryShare).toBe(0.92);
  expect(command('tgi', { weights: 'int4' })).not.toContain('--quantize');
});

test.each([
  ['vllm', {}, { maxPromptTokens: 4000 }, /refuse those over 4,000 tokens/],
  ['tgi', {}, { maxPromptTokens: 4000 }, /--max-input-tokens 4000/],
  ['tgi', { kvTokens: 20_000 }, {}, /20,000 tokens cannot be set here/],
  ['vllm', { kvTokens: 5_000_000 }, {}, /5,000,000 tokens cannot be set here/],
  ['tgi', { maxSeqs: 32 }, {}, /only when it starts from idle/],
  ['tgi', { model: 'qwen3-30b-a3b' }, {}, /^# TGI cannot start.*Qwen3[^\n]*$/],
  ['vllm', { model: 'qwen2.5-7b', gpuCount: 7 }, {}, /^# vLLM cannot start.*4 KV heads[^\n]*$/],
  ['vllm', { model: 'llama-3.1-70b', weights: 'fp8' }, {}, /serve YOUR_FP8_CHECKPOINT/],
])('%s with %j and %j says so', (flavour, server, fleet, words) => {
  expect(command(flavour, server, fleet)).toMatch(words);
});

test('no name that the reader gave reaches a command, and no traffic is needed', () => {
  const gpu = { name: '$(reboot)', memoryGb: 40, bandwidthGbPerS: 1000, bf16Tflops: 100 };
  const { server, fleet } = scenarioOf({ model: { ...CUSTOM, name: '$(reboot)' }, gpu, memoryShare: 1 });
  for (const flavour of FLAVOURS)
    expect(launchCommand({ server, fleet }, flavour)).toMatch(/^(?!.*reboot).*YOUR_MODEL/s);
});
