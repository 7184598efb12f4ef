import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GPUS } from '#engine/hardware/gpus.ts';
import { MODELS } from '#engine/hardware/models.ts';
import { nameOf } from '#engine/telemetry/names.ts';
import { hasOutsideData, outsideFile } from '../support/outside-data.js';
import { read } from '../support/reading.ts';
import { expectNear } from '../support/runs.ts';

test('the B200 is the 180 GB card, and the RTX PRO 6000 is the server card throughout', () => {
  expect(GPUS.b200).toMatchObject({ memoryGb: 180, bandwidthGbPerS: 7700 });
  expect(GPUS.rtxpro6000).toMatchObject({ bandwidthGbPerS: 1597, bf16Tflops: 468, fp8Tflops: 936 });
});

test.each([
  ['a100', 'SXM 80 GB'],
  ['h100', 'SXM 80 GB'],
  ['rtxpro6000', 'Server'],
])('the %s, which has other variants, is named as the %s card', (id, variant) => {
  expect(GPUS[id].fullName).toContain(variant);
});

test.each([
  ['a100', 85],
  ['h100', 85],
  ['h200', 150],
  ['b200', 191],
  ['mi300x', 206],
  ['rtx4090', 25.3],
  ['rtxpro6000', 102],
])('the %s offers a server %d decimal gigabytes', (id, gigabytes) => {
  expectNear(GPUS[id].reportedGb, gigabytes, 0.005);
});

test.skipIf(!hasOutsideData).each([
  ['llama-3.1-8b', 'llama-3.1-8b'],
  ['llama-3.1-70b', 'llama-3.1-70b'],
  ['qwen2.5-7b', 'qwen2.5-7b-instruct'],
  ['mixtral-8x7b', 'mixtral-8x7b'],
  ['qwen3-30b-a3b', 'qwen3-30b-a3b'],
])('%s has the size, cache and context limit of its public config', async (id, file) => {
  const { model } = await read(readFileSync(outsideFile(`real-files/configs/${file}.json`)));
  expect(MODELS[id]).toMatchObject({
    contextTokens: model.contextTokens,
    kvBytesPerToken: model.kvBytesPerToken,
  });
  expectNear(MODELS[id].paramsB, model.paramsB, 0.005);
});

test('SGLang has histograms of both lengths', () => {
  expect(nameOf('sglang', 'promptLength')).toBe('sglang:prompt_tokens_histogram');
  expect(nameOf('sglang', 'answerLength')).toBe('sglang:generation_tokens_histogram');
});
