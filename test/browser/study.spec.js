import { expect } from '@playwright/test';
import { exercise, press, test, widget } from '../support/pages.js';

const card = (page) => page.locator('form[data-exercise]');
const CLIFF = '/chapters/nine-am-cliff/';

async function passTo(page, from, to) {
  for (let question = from; question < to; question++) {
    await expect(page.getByText(`question ${question} of 8`)).toBeVisible();
    await press(page, 'I don’t know');
  }
}

async function startInterview(page) {
  await page.goto('/interview/');
  await press(page, 'Start the clock');
}

test('practice keeps its open question and answer, and leaves the chapter’s numbers alone', async ({
  page,
}) => {
  await page.goto(CLIFF);
  const inChapter = await (await exercise(page, 'slot-capacity')).locator('.asks').innerText();
  await page.goto('/practice/');
  await page.getByLabel('Topic').selectOption('nine-am-cliff');
  await press(page, 'Start practising');
  await card(page).getByRole('textbox').fill('123456');
  const asked = await card(page).locator('.asks').innerText();
  expect(asked).not.toBe(inChapter);

  await page.reload();
  await expect(card(page).getByRole('textbox')).toHaveValue('123456');
  await expect(page.getByLabel('Topic')).toHaveValue('nine-am-cliff');
  await press(page, 'Check');
  await expect(page.locator('[data-why]')).toHaveText('This one will come back after a few others.');

  await page.goto(CLIFF);
  const again = await exercise(page, 'slot-capacity');
  await expect(again).not.toHaveAttribute('data-restoring');
  await expect(again.locator('.asks')).toHaveText(inChapter);
  await expect(again.getByRole('textbox')).toHaveValue('');
  await page.goBack();
  await expect(card(page).locator('.asks')).toHaveText(asked);
});

test('the interview keeps an answer in progress, and a double click passes one question', async ({
  page,
}) => {
  await startInterview(page);
  await card(page).getByRole('textbox').fill('12 * ');
  await page.reload();
  await expect(card(page).getByRole('textbox')).toHaveValue('12 * ');
  await page.getByRole('button', { name: 'I don’t know' }).dblclick();
  await expect(card(page)).toHaveAttribute('data-exercise', 'mock:step');
  await expect(page.getByText('question 2 of 8')).toBeVisible();
});

test('a spoken answer is scored after it is given, and the scorecard shows what was asked and said', async ({
  page,
}) => {
  await startInterview(page);
  await passTo(page, 1, 4);
  await card(page).getByRole('textbox').fill('First <b>point</b>\nSecond point');
  await expect(page.getByRole('checkbox')).toHaveCount(0);
  await press(page, 'Give this answer');
  await page.getByRole('checkbox').first().check();
  await page.reload();
  await page.getByRole('button', { name: /^Record 1 of/ }).click();

  await expect(card(page)).toHaveAttribute('data-exercise', 'name-the-phase');
  const table = await card(page).getByRole('table').textContent();
  const option = card(page).locator('.option').first();
  const chosen = await option.innerText();
  await option.click();
  await press(page, 'Give this answer');
  await passTo(page, 6, 9);

  const reviews = page.locator('section.task');
  await expect(reviews.nth(3).locator('header')).toContainText(/[1-9]\d%, self-scored/);
  await expect(reviews.nth(3)).toContainText('First <b>point</b>\nSecond point', { useInnerText: true });
  await expect(reviews.nth(4).getByRole('table')).toHaveText(table);
  await expect(reviews.nth(4).locator('[data-given]')).toContainText(chosen);
});

test('an answer left unscored when time runs out can be scored on the scorecard', async ({ page }) => {
  await page.clock.install();
  await startInterview(page);
  await passTo(page, 1, 4);
  await card(page).getByRole('textbox').fill('Just in time.');
  await press(page, 'Give this answer');
  await expect(page.getByText('Now score it.')).toBeVisible();
  await page.clock.fastForward('30:01');
  await expect(page.getByText('Not scored yet')).toBeVisible();
  await expect(page.getByRole('checkbox')).toHaveCount(3);
  for (const point of await page.getByRole('checkbox').all()) await point.check();
  await page.getByRole('button', { name: /^Record/ }).click();
  await expect(page.getByText('100%, self-scored')).toBeVisible();
});

test('Erase clears what was kept, in another open tab too', async ({ page, context }) => {
  await page.goto(CLIFF);
  const grid = await widget(page, 'grid');
  await press(grid, 'Try another minute');
  await expect(grid).toContainText('Minute 2 of');
  const other = await context.newPage();
  await other.goto('/progress/');
  other.once('dialog', (dialog) => dialog.accept());
  await press(other, 'Erase');
  await expect(grid).toContainText('Minute 1 of');
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
});
