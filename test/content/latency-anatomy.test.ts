import { expect, test } from 'vitest';
import { facts, figures } from '#content/chapters/latency-anatomy.facts.ts';
import { settle } from '#views/index.ts';
import { expectNear } from '../support/runs.ts';

const roofline = async (changes) => (await settle('roofline', changes)).frame;

test('the bot is 12 + 800 ms, and half the prompt saves under 1%', () => {
  expect(figures.waterfall.frame).toMatchObject({ prefillMs: 12, decodeMs: 800 });
  expect(facts.halfPromptMs / 812).toBeGreaterThan(0.99);
});

test('the cache overtakes the weights between 64 and 128 requests', async () => {
  const cacheShare = async (batch) =>
    roofline({ batch }).then(({ decode }) => decode.cacheMs / decode.weightsMs);
  expect(await cacheShare(64)).toBeLessThan(1);
  expect(await cacheShare(128)).toBeGreaterThan(1);
});

test('in a batch of 64 the prompt costs about as much GPU time as the answer', () => {
  expectNear(facts.alone.prefill.totalMs, 24, 0.03);
  expectNear((200 * facts.sixtyFour.decode.totalMs) / 64, 27, 0.06);
});

test('an H200 speeds up decode and not prefill', async () => {
  const { prefill, decode } = await roofline({ gpu: 'h200' });
  expect(prefill.totalMs).toBe(facts.alone.prefill.totalMs);
  expect(decode.totalMs).toBeLessThan(0.75 * facts.alone.decode.totalMs);
});

test.each(['short', 'long', 'large'])(
  'measurement is above the floor for %s, and only 70B beats the rule',
  async (setUp) => {
    const { rule, floor, measured } = (await settle('levels', { setUp })).frame;
    expect(measured.prefillMs).toBeGreaterThan(floor.prefillMs);
    expectNear(measured.tokenMs / floor.tokenMs, 1.5, 0.1);
    expect(measured.tokenMs < rule.tokenMs).toBe(setUp === 'large');
  },
);
