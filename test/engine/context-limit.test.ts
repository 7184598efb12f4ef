import { expect, test } from 'vitest';
import { CASES, caseScenario } from '#content/cases.ts';
import { parseScenario } from '#engine/scenario.ts';
import { describeContextLimit } from '#engine/server/context-limit.ts';
import { simulateChanges } from '#engine/simulate-changes.ts';
import { overSeeds } from '#engine/stats/seeds.ts';
import { summarize } from '#engine/stats/summary.ts';
import { run } from '../support/runs.ts';

const OLD_LLAMA = { kind: 'vllm', model: 'llama-2-13b', gpu: 'h100' };
const CUSTOM = { layers: 4, hiddenSize: 512, heads: 4, intermediateSize: 1024, vocabulary: 1000 };
const ask = (prompt, output, server = {}, traffic = {}, rest = {}) =>
  summarize(
    run({ kind: 'trace', requests: [[0, prompt, output]], ...traffic }, { ...OLD_LLAMA, ...server }, 1, rest),
  );

test.each(
  ['vllm', 'tgi', 'static'].flatMap((kind) => [
    [{ kind }, 4096],
    [{ kind, model: 'qwen2.5-7b' }, 32_768],
    [{ kind, model: 'qwen3-30b-a3b' }, 40_960],
    [{ kind, model: 'llama-3.1-8b' }, 131_072],
    [{ kind, maxContextTokens: 1000 }, 1000],
    [{ kind, maxContextTokens: 16_384 }, 16_384],
    [{ kind, model: { ...CUSTOM, contextTokens: 2048 } }, 2048],
    [{ kind, model: CUSTOM, kvTokens: 200_000 }, 200_000],
    [{ kind, kvTokens: 1600 }, 1600],
  ]),
)('%j serves %i tokens of prompt and answer, and refuses one more', (server, limit) => {
  expect(ask(limit - 100, 100, server)).toMatchObject({ completed: 1, invalid: 0, contextTokens: limit });
  expect(ask(limit - 100, 101, server)).toMatchObject({ completed: 0, invalid: 1 });
});

test('a server counts the cap on an answer, however short the answer turns out', () => {
  expect(ask(3096, 5, {}, { maxTokens: 1000 }).completed).toBe(1);
  expect(ask(3097, 5, {}, { maxTokens: 1000 }).invalid).toBe(1);
});

test('a refusal is not retried, and does not hold up a closed loop', () => {
  expect(ask(67_136, 5, {}, {}, { clients: { retries: 3 } })).toMatchObject({ attempts: 1, invalid: 1 });
  const promptTokens = { kind: 'uniform', min: 3000, max: 5000 };
  const ran = run(
    { kind: 'closed', concurrency: 4, requests: 200, promptTokens, outputTokens: 10 },
    OLD_LLAMA,
  );
  const tooLong = ran.requests.promptTokens.filter((tokens) => tokens > 4086).length;
  expect(summarize(ran)).toMatchObject({ invalid: tooLong, completed: 200 - tooLong });
});

test('during a rollout each replica keeps the limit that it started with', () => {
  const traffic = {
    kind: 'trace',
    requests: [
      [60_000, 3000, 10],
      [300_000, 3000, 10],
    ],
  };
  const [from, to] = [2000, 8000].map((kvTokens) =>
    parseScenario({ traffic, server: { ...OLD_LLAMA, kvTokens } }),
  );
  expect(summarize(simulateChanges(from, [{ atSeconds: 1, to }]))).toMatchObject({
    invalid: 1,
    completed: 1,
  });
});

test.each([
  [{}, /4,096 tokens, which is the model’s/],
  [{ maxContextTokens: 2000 }, /2,000 tokens, which is the context limit that was set/],
  [{ kvTokens: 1600 }, /1,600 tokens, which is all that the cache/],
])('the limit of %j is explained', (server, sentence) => {
  const scenario = parseScenario({
    traffic: { kind: 'trace', requests: [[0, 1, 1]] },
    server: { ...OLD_LLAMA, ...server },
  });
  expect(describeContextLimit(scenario.server)).toMatch(sentence);
});

test.each(Object.keys(CASES))('every request of the case “%s” fits its model', (id) => {
  expect(Math.max(...overSeeds(caseScenario(id), 10, (each) => summarize(each).invalid))).toBe(0);
});
