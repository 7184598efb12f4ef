import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { toFragment } from '#text/share-link.ts';
import { exercise, holdScripts, press, test, widget } from '../support/pages.js';

const CHAPTER = '/chapters/nine-am-cliff/';
const STORED = 'test/fixtures/stored-v1';
const storedHandIn = JSON.parse(readFileSync(`${STORED}/hand-in.json`, 'utf8'));

async function answer(card, text) {
  await card.getByRole('textbox').fill(text);
  await press(card, 'Check');
  await expect(card.locator('[data-verdict]')).toBeVisible();
}

async function answerCapacity(card) {
  const [, slots, ms] = /(\d+) slots.*?([\d,]+)\sms/.exec(await card.innerText());
  await answer(card, `${slots} / ${ms.replace(',', '')} ms`);
}

async function reloaded(page, id) {
  await page.reload();
  await exercise(page, id);
}

test('after a miss the card names the road to Solved, and its verdicts outlast a reload', async ({
  page,
}) => {
  await page.goto(CHAPTER);
  const card = await exercise(page, 'slot-capacity');
  await expect(card).toContainText('This try counts.');
  await answer(card, '123456');
  await reloaded(page, 'slot-capacity');
  await expect(card.locator('[data-verdict="wrong"]')).toBeVisible();
  await expect(card).toContainText('More tries at this question will not count.');
  await answerCapacity(card);
  await expect(card.locator('header')).toContainText('Worked through');

  for (let number = 1, needed = Infinity; number <= needed; number++) {
    await press(card, 'New numbers');
    await expect(card).toContainText(`This is number ${number}.`);
    needed = Number(/takes (\d+) new questions/.exec(await card.innerText())[1]);
    await answerCapacity(card);
  }
  await expect(card.locator('header')).toContainText('✓ Solved');

  await answer(card, '123456');
  await reloaded(page, 'slot-capacity');
  await expect(card).toContainText(/You have solved this exercise, and that stands.*Not this time/);
});

test('an answer typed before the scripts load, and a guess not yet locked, outlast a reload', async ({
  page,
}) => {
  const release = await holdScripts(page);
  await page.goto(CHAPTER, { waitUntil: 'commit' });
  const box = page.locator('[data-exercise="littles-law"]').getByRole('textbox');
  await box.fill('12 * 3');
  release();
  await exercise(page, 'littles-law');
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain('12 * 3');
  const id = await page.locator('[data-exercise]', { hasText: 'Lock it in' }).first().getAttribute('id');
  const guess = (await exercise(page, id)).getByLabel('Your guess');
  await guess.fill('2');
  await reloaded(page, id);
  await expect(guess).toHaveValue('2');
  await exercise(page, 'littles-law');
  await expect(box).toHaveValue('12 * 3');
});

test('unchecked alert rules outlast a reload', async ({ page }) => {
  await page.goto('/progress/');
  await page.locator('a[href$="#build-the-alerts"]').click();
  const rule = (await exercise(page, 'build-the-alerts')).getByRole('combobox').first();
  await rule.selectOption('2');
  await reloaded(page, 'build-the-alerts');
  await expect(rule).toHaveValue('2');
});

test('stored work shows in its assignment, with its drill’s debrief, and a new name keeps it', async ({
  page,
}) => {
  await page.goto('/progress/');
  await page.getByLabel('Import').setInputFiles(`${STORED}/progress.json`);
  await expect(page.getByText(/^Added/)).toBeVisible();
  await page.goto(readFileSync(`${STORED}/assignment-link.txt`, 'utf8').trim());
  await expect(page.getByLabel('Your name')).toHaveValue('Zoë Müller');
  await page.getByLabel('Your name').fill('Zoe Miller');
  page.once('dialog', (dialog) => dialog.dismiss());
  await page.getByLabel('Your name').press('Enter');
  await expect(page.getByRole('button', { name: 'Begin as someone else' })).toBeVisible();
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.accept());
  await press(page, 'Change name');
  await asked;
  await page.getByRole('button', { name: /Half past eight/ }).click();
  await page.reload();
  await expect(page.getByText('All done.')).toBeVisible();
  await expect(page.locator('[data-debrief]')).toBeVisible();

  await page.getByLabel('Your name').fill('Sam');
  await press(page, 'Begin as someone else');
  await expect(page.getByText('4 of 4 left to do.')).toBeVisible();
  await page.getByRole('button', { name: /Carry on as Zoe Miller/ }).click();
  await expect(page.getByText('All done.')).toBeVisible();
});

test('the gradebook keeps files that have moved, through a reload, until each is removed', async ({
  page,
}, testInfo) => {
  await page.goto('/teach/');
  const book = await widget(page, 'gradebook');
  for (const [i, name] of ['Ana', 'Bo'].entries()) {
    const path = testInfo.outputPath('hand-in.json');
    writeFileSync(path, JSON.stringify({ ...storedHandIn, name, events: [] }));
    await book.getByLabel('Choose hand-ins').setInputFiles(path);
    await expect(book.getByRole('status')).toContainText(new RegExp(`^${i + 1}\\shand-in`));
    rmSync(path);
  }
  await page.reload();
  await widget(page, 'gradebook');
  await expect(book.getByRole('heading')).toHaveText(/Équipe inference, week 1: 2\slearners/);
  await book.getByText(/The 2\sfiles here/).click();
  await press(book, 'Remove hand-in.json');
  await expect(book.getByRole('row', { name: /not tried/ })).toHaveText([/^Bo/]);
});

test('the builder gives no link during a check, can cancel it, and keeps its form through Back', async ({
  page,
}) => {
  await page.goto('/assign/#s=damaged.0');
  const form = await widget(page, 'assign');
  await expect(form.locator('.problem')).toContainText('damaged');
  await form.getByLabel('Title').fill('Week 3');
  await page.getByText('The 9 a.m. cliff: 0 of').click();
  await page.getByText('How much can it take?').click();

  await page.reload();
  const release = await holdScripts(page.context(), '**/find-challenge*.js');
  await form
    .getByLabel('Your own system')
    .fill(`/playground/${toFragment(storedHandIn.assignment.challenge.scenario)}`);
  await expect(form.getByRole('progressbar')).toBeVisible();
  await expect(form.getByRole('link')).toHaveCount(0);
  await press(form, 'Cancel');
  release();
  await expect(page.locator('html[data-simulating]')).toHaveCount(0);
  await expect(form).toContainText('1 to hand in');

  await form.getByRole('link', { name: 'See it as a learner' }).click();
  await expect(page.getByRole('heading', { name: 'Week 3' })).toBeVisible();
  await page.goBack();
  await expect(form.getByLabel('Title')).toHaveValue('Week 3');
  await expect(form.getByLabel('Your own system')).toHaveValue('');
  await expect(form).toContainText('1 to hand in');
});

test('the builder names an assignment’s link as one', async ({ page }) => {
  await page.goto(`/assign/${toFragment(storedHandIn.assignment)}`);
  await expect((await widget(page, 'assign')).locator('.problem')).toContainText('link to an assignment');
});

test('a learner who types their name again after someone else is offered their own work', async ({
  page,
}) => {
  await page.goto(
    `/assignment/${toFragment({ version: 1, title: 'One', chapters: [], exercises: ['slot-capacity'] })}`,
  );
  const name = page.getByLabel('Your name');
  await name.fill('Cat');
  await press(page, 'Begin');
  await answerCapacity(await exercise(page, 'slot-capacity'));
  await expect(page.getByText('All done.')).toBeVisible();
  await name.fill('Dee');
  await press(page, 'Begin as someone else');
  await expect(page.getByText('1 of 1 left to do.')).toBeVisible();
  await name.fill('cat');
  page.once('dialog', (dialog) => dialog.accept());
  await name.press('Enter');
  await expect(page.getByText('All done.')).toBeVisible();
});
