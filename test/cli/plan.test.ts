import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { meetsByHand } from '../support/advice-cases.ts';

const plan = (args, scenario) =>
  spawnSync(process.execPath, ['bin/latency-lab.js', 'plan', '-', ...args], {
    input: JSON.stringify(scenario),
    encoding: 'utf8',
  });

const scenario = {
  traffic: { kind: 'open', preset: 'chat', rate: 12, seconds: 40 },
  server: { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'h100' },
  targets: { ttftMs: 1000, itlMs: 50 },
};

test('plan --json gives scenarios that meet, cheapest first', () => {
  const { setUps } = JSON.parse(plan(['--json', '--gpus', 'H200,l40s', '--weights', 'fp8'], scenario).stdout);
  expect(setUps.map((each) => [each.scenario.server.gpu, meetsByHand(each.scenario)])).toEqual([
    ['l40s', true],
    ['h200', true],
  ]);
});

test.each([
  [['--gpus', 'h1000'], scenario, '--gpus takes some of'],
  [['--most-gpus', '0'], scenario, '--most-gpus must be a whole number'],
  [[], { ...scenario, targets: {} }, 'Set at least one target'],
  [[], { ...scenario, server: { kind: 'slots', slots: 2 } }, 'A plan needs a model on a GPU'],
  [[], [scenario], 'not a list'],
])('plan %j names the cause of a refusal', (args, input, cause) => {
  expect(plan(args, input)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});
