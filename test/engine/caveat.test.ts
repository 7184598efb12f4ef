import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { summarize } from '#engine/stats/summary.ts';
import { run } from '../support/runs.ts';

const MEASURED = { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'h100' };
const caveat = (server, prompt = 1000) =>
  summarize(run({ kind: 'trace', requests: [[0, prompt, 10]] }, { ...MEASURED, ...server })).caveat;

test.each([{}, { weights: 'fp8' }, { replicas: 4, maxSeqs: 32 }, { model: 'llama-3.1-70b', gpuCount: 4 }])(
  '%j has measurements behind it',
  (server) => expect(caveat(server)).toBeNull(),
);

test.each([
  [{ model: 'qwen3-30b-a3b' }, /Qwen3-30B-A3B.*experts/],
  [{ model: 'llama-2-13b' }, /Llama-2-13B/],
  [{ gpu: 'l4' }, /bf16 on the L4/],
  [{ weights: 'int8' }, /int8 on the H100/],
  [{ gpu: 'l40s', weights: 'fp8', gpuCount: 4 }, /on 4 × L40S/],
  [{ gpuCount: 32 }, /crosses nodes/],
  [{ kvCache: 'fp8' }, /fp8 cache/],
  [{ kind: 'tgi' }, /TGI/],
  [{ kind: 'static' }, /static/],
  [{ speculation: { drafts: 3, acceptance: 0.5 } }, /speculation/],
  [{ efficiency: { layerUs: 10 } }, /calibrated/],
])('%j says what was not measured', (server, words) => expect(caveat(server)).toMatch(words));

test('a run that leans on prefix caching says so', () => {
  const requests = [
    [0, 1000, 10, 'a', 500],
    [1000, 1000, 10, 'a', 500],
  ];
  expect(summarize(run({ kind: 'trace', requests }, MEASURED)).caveat).toMatch(/prefix caching/);
});

test('prompts longer than any that were measured say so', () => {
  expect(caveat({}, 20_000)).toBeNull();
  expect(caveat({}, 60_000)).toMatch(/prompts of over 20,000/);
});

test.each([
  ['sliding-windows', /Sliding-window.* not modelled/],
  ['four-bit-weights', /4-bit checkpoint are not modelled/],
  ['large-moe', /experts is not modelled/],
])('the %s scenario runs, and names what is not modelled', (name, words) => {
  const { traffic, server } = JSON.parse(readFileSync(`test/fixtures/unmodelled/${name}.json`, 'utf8'));
  expect(summarize(run(traffic, server))).toMatchObject({
    completed: traffic.requests,
    caveat: expect.stringMatching(words),
  });
});
