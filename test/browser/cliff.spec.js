import { expect } from '@playwright/test';
import { hasOutsideData, outsideFile } from '../support/outside-data.js';
import { exercise, press, test, widget } from '../support/pages.js';

const CHAPTER = '/chapters/nine-am-cliff/';
const csv = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });

test('a newcomer predicts, rescues the morning, is graded, comes back and replays a log', async ({
  page,
}) => {
  await page.goto('/');
  await expect(page.locator('[data-widget="queue"]')).toBeInViewport();
  await page.getByRole('link', { name: 'Start chapter 1' }).click();

  const prediction = await exercise(page, 'first-minute');
  await expect(prediction.getByText(/Simulated: 1\smin/)).toBeHidden();
  await prediction.getByRole('slider').fill('5');
  await press(prediction, 'Lock it in');
  await expect(prediction.getByText(/Simulated: 1\smin/)).toBeVisible();

  const grid = await widget(page, 'grid');
  const p99 = grid.locator('[data-gauge="p99"]');
  await expect(grid.getByRole('radio', { name: /^2\sslots, 6 QPS, 200 tokens/ })).toBeChecked();
  await expect(p99.getByRole('img', { name: 'missed' })).toBeVisible();
  await grid.getByLabel('Slots', { exact: true }).fill('8');
  await expect(p99.getByRole('img', { name: 'met' })).toBeVisible();
  await expect(grid.locator('figcaption')).toContainText('a typical hour passes');

  const card = await exercise(page, 'slot-capacity');
  const [, slots, ms] = /(\d+) slots.*?([\d,]+)\sms/.exec(await card.innerText());
  await card.getByRole('textbox').fill(`${slots} / ${ms} ms`);
  await page.keyboard.press('Enter');
  await expect(card.locator('[data-verdict="right"]')).toBeVisible();
  await card.getByRole('textbox').fill(`1 / ${ms} ms`);
  await press(card, 'Check');
  await expect(card.locator('[data-verdict="wrong"]')).toContainText("one slot's share");

  await page.reload();
  await expect(page.locator('[data-solved="1"]')).toBeVisible();
  await expect(await exercise(page, 'slot-capacity')).toContainText('Solved');
  await expect(await exercise(page, 'first-minute')).toContainText(/You said 5\ss/);

  // Five requests of 812 ms land together, so one slot would finish the last after 4 s.
  const replay = await widget(page, 'replay');
  await replay
    .getByLabel('Choose a CSV')
    .setInputFiles(csv('<b>rush.csv', `arrival_s,prompt,output\n${'0,1500,200\n'.repeat(5)}600,1500,200`));
  await expect(replay.getByRole('status')).toHaveText(/^<b>rush.csv: 6\srequests over 10\smin/);
  await expect(replay.locator('figcaption')).toContainText(/needs 3\sslots/);

  await replay.getByLabel('Choose a CSV').setInputFiles(csv('bad.csv', 'a,b\n1,2'));
  await expect(replay.getByRole('alert')).toContainText('no column for arrival time');
  await expect(replay.getByRole('status')).toContainText('rush.csv');
});

test('the Azure code trace needs more slots than its mean rate suggests', async ({ page }) => {
  test.skip(!hasOutsideData, 'The public traces are not present');
  await page.goto(CHAPTER);
  const replay = await widget(page, 'replay');
  await replay.getByLabel('Choose a CSV').setInputFiles(outsideFile('real-files/traces/azure-2023-code.csv'));
  await expect(replay.getByRole('status')).toContainText(/8,819\srequests over 57\smin/);
  await expect(replay.locator('figcaption')).toContainText('sizing for its mean of 2.57/s buys');
});

test('a tune exercise follows its sliders, and its solution passes but does not count', async ({ page }) => {
  await page.goto(CHAPTER);
  const card = await exercise(page, 'rescue-the-launch');
  await press(card, 'Check');
  await expect(card.locator('[data-verdict="wrong"]')).toBeVisible();
  await press(card, 'Solution');
  await expect(card).toContainText(/slots and max_tokens = \d/);
  const [, slots, cap] = /(\d+) slots and max_tokens = (\d+)/.exec(await card.innerText());
  await card.getByLabel('Slots').fill(slots);
  await card.getByLabel('max_tokens').fill(cap);
  await expect(card).toContainText(`Cost: $${2 * slots} an hour`);
  await press(card, 'Check');
  await expect(card.locator('[data-verdict="right"]')).toBeVisible();
  await expect(card).not.toContainText('✓ Solved');
});

test('a term explains itself in place', async ({ page }) => {
  await page.goto(CHAPTER);
  await press(page, 'service time');
  await expect(page.locator(':popover-open')).toContainText('How long a request holds its slot');
});
