import { expect, test } from 'vitest';
import { settle } from '#views/index.ts';
import { settleSlides } from '#views/slides.ts';

const slides = await settleSlides();
const numbersIn = (text: string) => text.match(/\d+(\.\d+)?/g)!.map(Number);

test('a reveal opens on the state that its question asks about', () => {
  expect(slides.grid.params).toMatchObject({ slots: 7, rate: 6 });
  expect(slides.roofline.params).toMatchObject({ batch: 8 });
  expect(slides.memory.params).toMatchObject({ model: 'llama-2-13b' });
  expect(slides.loops.params).toMatchObject({ inFlight: 1 });
});

test('the answers agree with sums worked by hand', () => {
  // Seven more caches of 1,500 tokens at 131,072 bytes each, beside 16 GB of weights.
  expect(Math.abs(numbersIn(slides.roofline.answer)[0] - (100 * 7 * 1500 * 131_072) / 16e9)).toBeLessThan(
    1.5,
  );
  // 40 layers of 40 KV heads, against 32 of 8.
  expect(numbersIn(slides.memory.answer)[1]).toBe((40 * 40) / (32 * 8));
  expect(numbersIn(slides.loops.answer)[0]).toBe(500);
});

test('the words round each number are true', async () => {
  expect(numbersIn(slides.drafts.answer)[1]).toBeGreaterThan(1);
  expect(numbersIn(slides.reruns.answer).at(-2)).toBeGreaterThan(60);
  expect(numbersIn(slides.dashboards.answer)[0]).toBeGreaterThan(95);
  for (const seed of [1, 2, 3]) {
    const { answeredRate, askedRate } = (await settle('storm', { seed })).frame;
    expect(answeredRate / askedRate).toBeLessThan(0.05);
  }
});
