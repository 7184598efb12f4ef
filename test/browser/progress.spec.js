import { expect } from '@playwright/test';
import { exercise, press, test } from '../support/pages.js';

const CHAPTER = '/chapters/nine-am-cliff/';

async function attempt(page, id) {
  const card = await exercise(page, id);
  await card.getByRole('textbox').fill('123456');
  await press(card, 'Check');
  await expect(card.locator('[data-verdict="wrong"]')).toBeVisible();
}

test('two tabs add to one record, which can be exported, erased and imported', async ({ page, context }) => {
  const other = await context.newPage();
  await Promise.all([page.goto(CHAPTER), other.goto(CHAPTER)]);
  await attempt(page, 'slot-capacity');
  await attempt(other, 'littles-law');

  await page.goto('/progress/');
  const tried = page.getByText(/Not yet, after 1\sattempt/);
  await expect(tried).toHaveCount(2);
  const download = page.waitForEvent('download');
  await press(page, 'Export');
  const backup = await (await download).path();
  page.once('dialog', (dialog) => dialog.accept());
  await press(page, 'Erase');
  await expect(tried).toHaveCount(0);
  await page.getByLabel('Import').setInputFiles(backup);
  await expect(tried).toHaveCount(2);
});

test('with storage blocked the course still grades, and says what will be lost', async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('blocked', 'SecurityError');
      },
    }),
  );
  await page.goto(CHAPTER);
  await attempt(page, 'slot-capacity');
  await expect(page.getByText('storage is blocked or full')).toBeVisible();
});

test('a damaged record is reported and left alone', async ({ page }) => {
  await page.goto('/');
  await page.evaluate(() => localStorage.setItem('latency-lab:progress:x', '{broken'));
  await page.goto(CHAPTER);
  await attempt(page, 'slot-capacity');
  await expect(page.getByText('could not be read')).toBeVisible();
  expect(await page.evaluate(() => localStorage.getItem('latency-lab:progress:x'))).toBe('{broken');
});
