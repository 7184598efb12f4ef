import { expect, test } from 'vitest';
import { GPUS } from '#engine/hardware/gpus.ts';
import { MODELS } from '#engine/hardware/models.ts';
import { passFloor } from '#engine/napkin/floors.ts';
import { backlogAfter, capacityPerSecond, chanceOfWaiting } from '#engine/napkin/queueing.ts';
import { decodeRuleMs, prefillRuleMs } from '#engine/napkin/rules.ts';
import { expectNear } from '../support/runs.ts';

test('the rules put the bot at 12 + 800 ms, and two slots at 2.46 a second', () => {
  expect([prefillRuleMs(8, 1500), decodeRuleMs(8, 200)]).toEqual([12, 800]);
  expect(capacityPerSecond(2, 812)).toBeCloseTo(2.46, 2);
  expect(backlogAfter(110, 6, capacityPerSecond(2, 812))).toBeCloseTo(389, 0);
});

test.each([
  ['h100', 24, 4.8],
  ['a100', 77, 7.8],
  ['l4', 198, 53],
])('an 8B model on %s needs %d ms for 1,500 prompt tokens and %d ms a step', (gpu, prefillMs, stepMs) => {
  expectNear(passFloor(MODELS['llama-3.1-8b'], GPUS[gpu], 1500).totalMs, prefillMs, 0.02);
  expectNear(passFloor(MODELS['llama-3.1-8b'], GPUS[gpu], 1).totalMs, stepMs, 0.02);
});

test.each([
  ['llama-3.1-8b', 8.03, 8.03, 131072],
  ['llama-2-13b', 13.02, 13.02, 819200],
  ['llama-3.1-70b', 70.55, 70.55, 327680],
  ['qwen2.5-7b', 7.62, 7.62, 57344],
  ['qwen2.5-32b', 32.76, 32.76, 262144],
  ['mistral-7b', 7.25, 7.25, 131072],
  ['mixtral-8x7b', 46.7, 12.9, 131072],
  ['qwen3-30b-a3b', 30.5, 3.35, 98304],
])('the shape of %s gives its published size', (id, paramsB, activeParamsB, kvBytes) => {
  expectNear(MODELS[id].paramsB, paramsB, 0.005);
  expectNear(MODELS[id].activeParamsB, activeParamsB, 0.005);
  expect(MODELS[id].kvBytesPerToken).toBe(kvBytes);
});

test('Erlang C copes with overload and with thousands of slots', () => {
  expect(chanceOfWaiting(6, 2, 812)).toBe(1);
  // Halfin and Whitt's limit with one square root of spare slots is 0.223.
  expect(chanceOfWaiting(10_000, 10_100, 1000)).toBeCloseTo(0.223, 2);
});
