import { expect } from '@playwright/test';
import { toFragment } from '#text/share-link.ts';
import { pick, test, widget } from '../support/pages.js';

const SHORT_CHAT = {
  traffic: { kind: 'open', preset: 'chat', rate: 2, seconds: 10 },
  server: { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'h100' },
  targets: { ttftMs: 1000, itlMs: 100 },
};

const colourOf = (cells) => cells.first().evaluate((cell) => getComputedStyle(cell).backgroundColor);

test('a wide sweep is readable on a phone, and a cell that cannot run does not look like a pass', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`/playground/${toFragment(SHORT_CHAT)}`);
  const lab = await widget(page, 'playground');
  await pick(lab, 'Show', 'Sweep');
  await lab.getByLabel('Across').selectOption('server.gpu');
  await lab.getByLabel('Down', { exact: true }).selectOption('server.model');
  const cells = lab.locator('.heat tbody td > *');
  await expect(lab.getByRole('rowheader', { name: 'Llama-3.1-70B' })).toBeVisible();
  await expect(cells.last()).toHaveText(/[✓≈✕]/);

  const overflowing = await lab
    .locator('.heat :is(th, td, td > *)')
    .evaluateAll((all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent),
    );
  expect(overflowing).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect(await colourOf(cells.filter({ hasText: 'n/a' }))).not.toBe(
    await colourOf(cells.filter({ hasText: '✓' })),
  );
});
