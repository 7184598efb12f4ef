import { pairs, quantile, sum } from 'd3-array';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseScenario } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';
import { naiveRun } from '../support/naive-server.ts';
import { expectNear } from '../support/runs.ts';

const between = (min, max) => fc.integer({ min, max });

/** Small pools and budgets, so that chunking, preemption and eviction all happen. */
const scenarios = ({ evenPrefixes, speculation, mayRefuse = false }) =>
  fc
    .record({
      rows: fc.array(
        fc.tuple(
          between(0, 3000),
          between(1, 600),
          fc.oneof({ arbitrary: between(1, 150), weight: 20 }, { arbitrary: between(1000, 2200), weight: 1 }),
          between(0, 4),
          between(0, 600),
        ),
        { minLength: 1, maxLength: 40, size: 'max' },
      ),
      kind: fc.constantFrom('vllm', 'vllm', 'tgi', 'static'),
      model: fc.constantFrom('llama-3.1-8b', 'qwen3-30b-a3b'),
      maxSeqs: between(1, 40),
      maxBatchedTokens: fc.constantFrom(16, 100, 512, 2048),
      spareTokens: fc.constantFrom(0, 200, 1000, 20_000, ...(mayRefuse ? [-50] : [])),
      maxContextTokens: fc.constantFrom(null, ...(mayRefuse ? [null, null, 500] : [])),
      maxTokens: fc.constantFrom(60, 150, 150, 2100, 10_000_000),
      prefixCaching: fc.boolean(),
      replicas: between(1, 2),
      speculation,
    })
    .map(({ rows, spareTokens, maxTokens, ...server }) => {
      const requests = rows.map(([ms, prompt, output, group, prefix]) =>
        evenPrefixes
          ? [ms, prompt + 70 * group, output, group, 70 * group]
          : [ms, prompt, output, group, Math.min(prompt, prefix)],
      );
      const speculation = server.kind === 'tgi' ? null : server.speculation;
      const largest = Math.max(
        ...requests.map(([, prompt, output]) => prompt + (maxTokens < 10_000_000 ? maxTokens : output)),
      );
      const kvTokens =
        Math.max(16, largest + 16 + spareTokens) + (speculation ? 32 * (speculation.drafts + 1) : 0);
      return parseScenario({
        traffic: { kind: 'trace', requests, maxTokens },
        server: { ...server, speculation, gpu: 'h100', kvTokens },
      });
    });

test('agrees request for request with a token-by-token, block-by-block simulator', async () => {
  const seen = { preemptions: 0, cachedPromptTokens: 0, refused: 0 };
  await fc.assert(
    fc.property(
      scenarios({ evenPrefixes: true, speculation: fc.constant(null), mayRefuse: true }),
      (scenario) => {
        const [run, naive] = [simulate(scenario), naiveRun(scenario)];
        const { startMs, firstTokenMs, finishMs } = run.requests;
        expect(naive.map((_, i) => [startMs[i], firstTokenMs[i], finishMs[i]])).toEqual(
          naive.map((request) =>
            request.isRefused ? [0, 0, 0] : [request.startMs, request.tokensMs[0], request.tokensMs.at(-1)],
          ),
        );
        expect(run.preemptions).toBe(sum(naive, (request) => request.preemptions));
        const gapsMs = naive.flatMap(({ tokensMs }) => pairs(tokensMs, (a, b) => b - a));
        if (gapsMs.length > 0) expectNear(run.gaps.spread().p99, quantile(gapsMs, 0.99), 0.01);
        seen.refused += sum(naive, (request) => request.isRefused);
        seen.preemptions += run.preemptions;
        seen.cachedPromptTokens += run.cachedPromptTokens;
      },
    ),
    { numRuns: 4 * fc.readConfigureGlobal().numRuns },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(100);
});

test('tokens are conserved, the pool and the budget hold, and every request ends', async () => {
  const speculation = fc.option(
    fc.record({ drafts: between(1, 7), acceptance: fc.constantFrom(0, 0.3, 0.7, 1) }),
    { freq: 2 },
  );
  await fc.assert(
    fc.property(scenarios({ evenPrefixes: false, speculation }), (scenario) => {
      const { server } = scenario;
      const steps = [];
      const { requests, gaps, preemptions, cachedPromptTokens } = simulate(scenario, {
        onStep: (step) => steps.push(step),
      });
      const isSound = ({ tokens, usedBlocks, cachedTokens, decodes, prefills }) =>
        tokens > 0 &&
        tokens <= server.maxBatchedTokens &&
        usedBlocks > 0 &&
        16 * usedBlocks <= server.kvTokens &&
        cachedTokens >= 0 &&
        (server.kind === 'tgi' || decodes + prefills <= server.maxSeqs);
      expect(steps.filter((step) => !isSound(step))).toEqual([]);
      expect(
        requests.arrivalMs.every(
          (ms, i) =>
            ms <= requests.startMs[i] &&
            requests.startMs[i] < requests.firstTokenMs[i] &&
            requests.firstTokenMs[i] <= requests.finishMs[i],
        ),
      ).toBe(true);

      const gapCount = sum(requests.outputTokens) - requests.count;
      expect(sum(gaps.buckets(), ({ count }) => count)).toBe(gapCount);
      expectNear(
        sum(gaps.buckets(), ({ count, gapMs }) => count * gapMs),
        sum(requests.finishMs, (ms, i) => ms - requests.firstTokenMs[i]),
        1e-6,
      );
      if (server.speculation) return;
      const excess =
        sum(steps, ({ tokens }) => tokens) + cachedPromptTokens - sum(requests.promptTokens) - gapCount;
      if (preemptions === 0 && Math.max(...requests.outputTokens) <= 1024) expect(excess).toBe(0);
      else expect(excess).toBeGreaterThanOrEqual(0);
    }),
    { numRuns: 4 * fc.readConfigureGlobal().numRuns },
  );
});
