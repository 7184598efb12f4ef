import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { exercise, pick, press, test } from '../support/pages.js';

test('a drill is played from its page to its debrief', async ({ page }) => {
  await page.goto('/incidents/');
  await page.getByRole('link', { name: 'Half past eight' }).click();
  const card = await exercise(page, 'half-past-eight');
  await expect(card.locator('[data-panel]')).toHaveCount(0);
  await pick(card, 'Open the panels', 'Traffic');
  await expect(card.locator('[data-panel="traffic"]')).toBeVisible();

  await card
    .getByLabel('What is the cause?')
    .selectOption({ label: 'Retries are keeping an old overload alive' });
  await card.getByLabel('Which of your open panels').selectOption({ label: 'Traffic' });
  await pick(card, 'What do you do?', /jitter/);
  await press(card, 'Apply the fix');
  await expect(card.locator('[data-verdict="wrong"]')).toContainText('there are just as many');
  await expect(card.locator('[data-debrief]')).toHaveCount(0);

  await pick(card, 'What do you do?', /a tenth/);
  await press(card, 'Apply the fix');
  await expect(card.locator('[data-verdict="right"] [data-panel="users"]')).toBeVisible();
  await card.getByRole('link', { name: 'Read “Overload”' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Overload');
});

test('alerts are built, graded and exported', async ({ page }) => {
  await page.goto('/chapters/gpu-signals/');
  const card = await exercise(page, 'build-the-alerts');
  await card.getByLabel('GPU utilisation', { exact: true }).selectOption('0');
  await press(card, 'Solution');
  const [, queueFor, clockFor] = /waiting for (.+?), and a clock .*? for (.+?)\./.exec(
    await card.locator('.told').innerText(),
  );
  for (const [label, duration] of [
    ['Requests waiting', queueFor],
    ['Slowest clock, of its best', clockFor],
  ]) {
    await card.getByLabel(label, { exact: true }).selectOption('2');
    await card.getByLabel(`${label}: for`, { exact: true }).selectOption({ label: duration });
  }
  await press(card, 'Check');
  await expect(card.locator('[data-verdict="right"]')).toBeVisible();
  const download = page.waitForEvent('download');
  await press(card, 'TGI');
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('sum(tgi_queue_size) > 10');
});

test('a drill asks before its solution gives up the only try', async ({ page }) => {
  await page.goto('/incidents/lunchtime/');
  const card = await exercise(page, 'lunchtime');
  async function answerSolutionWith(reply) {
    const asked = page.waitForEvent('dialog').then((dialog) => dialog[reply]());
    await press(card, 'Solution');
    await asked;
    await expect(card.getByRole('button', { name: 'Apply the fix' })).toBeEnabled();
  }
  await answerSolutionWith('dismiss');
  await expect(card.locator('[data-offer="first"]')).toBeVisible();
  await expect(card.locator('[data-debrief]')).toHaveCount(0);
  await answerSolutionWith('accept');
  await expect(card.locator('[data-debrief]')).toBeVisible();
  await expect(card.locator('[data-offer="solution"]')).toBeVisible();
});
