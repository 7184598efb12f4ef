import { expect } from '@playwright/test';
import { exercise, press, test } from '../support/pages.js';

test('an unclear answer is asked about, and a sum in bits and bytes then passes first time', async ({
  page,
}) => {
  await page.goto('/chapters/throughput-levers/');
  const card = await exercise(page, 'ship-the-cache');
  const [, gigabits, tokens, kb] = /(\d+)-gigabit.*?([\d,]+) tokens.*?(\d+)\skB/.exec(await card.innerText());
  await card.getByRole('textbox').fill(`${tokens} × ${kb} kB / ${gigabits} gb/s`);
  await press(card, 'Check');
  await expect(card.locator('[data-verdict="unreadable"]')).toContainText('bits or bytes');
  await card.getByRole('textbox').fill(`${tokens} × ${kb} kB / ${gigabits} Gb/s`);
  await press(card, 'Check');
  await expect(card.locator('[data-verdict="right"]')).toBeVisible();
  await expect(card).toContainText('Solved');
});

test('each box states the tolerance that is applied', async ({ page }) => {
  await page.goto('/chapters/latency-anatomy/');
  await expect(await exercise(page, 'tpot-from-log')).toContainText('within 2.5%');
  await page.goto('/chapters/kv-cache/');
  await expect(await exercise(page, 'batch-ceiling')).toContainText('exactly, as a whole number');
});

test('code in feedback is drawn as code', async ({ page }) => {
  await page.goto('/chapters/overload/');
  const card = await exercise(page, 'retry-or-not');
  for (const option of (await card.getByRole('radio').all()).slice(0, 2)) {
    await option.check();
    await press(card, 'Check');
    await expect(card.locator('[data-verdict]')).toBeVisible();
    await expect(card).not.toContainText('`');
  }
});

test('a sum shows what it comes to before it is checked', async ({ page }) => {
  await page.goto('/chapters/throughput-levers/');
  const card = await exercise(page, 'ship-the-cache');
  await card.getByRole('textbox').fill('0.5 GB / 100 Gb/s');
  await expect(card).toContainText('Read as 40 ms');
  await expect(card.locator('[data-offer="first"]')).toBeVisible();
});
