import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { itemsOf } from '#views/class/assignment.ts';
import { pick, press, test, widget } from '../support/pages.js';

const card = (page) => page.locator('form[data-exercise]');

async function saved(page, button) {
  const download = page.waitForEvent('download');
  await press(page, button);
  return readFileSync(await (await download).path(), 'utf8');
}

async function answerCapacity(page) {
  const [, slots, ms] = /(\d+) slots.*?([\d,]+)\sms/.exec(
    await page.locator('[data-exercise="slot-capacity"]').innerText(),
  );
  await card(page).getByRole('textbox').fill(`${slots} / ${ms} ms`);
  await press(card(page), 'Check');
  await expect(page.locator('[data-verdict="right"]')).toBeVisible();
}

test('a candidate practises, then sits a mock that survives a reload, to its scorecard', async ({ page }) => {
  await page.goto('/practice/');
  await press(page, 'Start practising');
  await answerCapacity(page);
  await press(page, 'Next question');
  await expect(card(page)).not.toHaveAttribute('data-exercise', 'slot-capacity');

  await page.goto('/interview/');
  await press(page, 'Start the clock');
  const [, tokens] = /(\d+)-token/.exec(await card(page).innerText());
  await card(page).getByRole('textbox').fill(`${tokens} * 26 / 2039`);
  await press(page, 'Give this answer');
  await expect(card(page)).toContainText('Now it is busy');
  await page.reload();
  await expect(card(page)).toContainText('Now it is busy');
  await expect(page.getByRole('timer')).toContainText('29:');
  for (const question of [2, 3, 4, 5, 6, 7]) {
    await expect(page.getByText(`question ${question} of 8`)).toBeVisible();
    await press(page, 'I don’t know');
  }
  await card(page).getByRole('textbox').fill('Open loop.');
  await press(page, 'Give this answer');
  await page.getByRole('checkbox').first().check();
  await press(page, 'Record 1 of 3');
  await expect(page.getByRole('row', { name: /Technical correctness 25%/ })).toBeVisible();
  await expect(page.getByText('33%, self-scored')).toBeVisible();
  await expect(page.getByText('Model answer.')).toHaveCount(7);
});

test('the mock ends when its thirty minutes do', async ({ page }) => {
  await page.clock.install();
  await page.goto('/interview/');
  await press(page, 'Start the clock');
  await page.clock.fastForward('30:01');
  await expect(page.getByText('Time is up.')).toBeVisible();
});

test('the cheat sheet prints on two pages', async ({ page }) => {
  await page.goto('/cheat-sheet/');
  for (const format of ['A4', 'Letter'])
    expect(String(await page.pdf({ format })).match(/\/Type \/Page\b/g)).toHaveLength(2);
});

test('a lead’s link becomes a hand-in that is the same in any locale, and grades from the command', async ({
  page,
  browser,
}) => {
  await page.goto('/playground/');
  await pick(await widget(page, 'playground'), 'Show', 'Take it away');
  await page.getByRole('link', { name: 'Set this as an exercise' }).click();
  await expect(page.getByText('It can be solved on 1')).toBeVisible();
  await page.getByText('The 9 a.m. cliff: 0 of').click();
  await page.getByText('How much can it take?').click();
  await page.getByRole('link', { name: 'See it as a learner' }).click();
  await page.waitForURL(/assignment/);

  const handIns = [];
  for (const [locale, timezoneId] of [
    ['en-GB', 'Europe/London'],
    ['tr-TR', 'Pacific/Auckland'],
  ]) {
    const learner = await (await browser.newContext({ locale, timezoneId })).newPage();
    await learner.goto(page.url());
    await learner.getByLabel('Your name').fill('IŞIL Öz');
    await press(learner, 'Begin');
    await answerCapacity(learner);
    await expect(learner.getByText('1 of 2 left to do')).toBeVisible();
    await press(learner, 'Your team’s own system');
    await card(learner).getByLabel('Batch limit').fill('3');
    await card(learner).getByLabel('Chunk size').fill('1');
    await press(card(learner), 'Check');
    await expect(learner.getByText('All done.')).toBeVisible();
    const isOwn = (key) => ['savedAtMs', 'atMs', 'learner'].includes(key);
    const text = await saved(learner, 'Download your hand-in');
    handIns.push({ ...JSON.parse(text, (key, value) => (isOwn(key) ? undefined : value)), savedAtMs: 0 });
  }
  expect(handIns[1]).toEqual(handIns[0]);
  const { stdout } = spawnSync('node', ['bin/latency-lab.js', 'grade', '-'], {
    input: JSON.stringify(handIns[0]),
    encoding: 'utf8',
  });
  expect(stdout).toContain('IŞIL Öz,Onboarding,2,2,2,');
});

test('a workshop goes from the presenter view to a gradebook of 300', async ({ page, context }, testInfo) => {
  await page.goto('/teach/present/');
  await widget(page, 'presenter');
  await expect(page.locator('[data-widget="grid"]')).toHaveCount(0);
  await page.keyboard.press('PageDown');
  await page.getByLabel('Slots', { exact: true }).fill('7');
  const phone = await context.newPage();
  await phone.goto(
    await page.getByRole('link', { name: 'Open this figure as it is now' }).getAttribute('href'),
  );
  await expect(phone.getByLabel('Slots', { exact: true })).toHaveValue('7');
  await page.keyboard.press('PageDown');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('When is the line gone?');

  await page.goto('/teach/');
  await page.getByRole('link', { name: 'Its assignment' }).first().click();
  await page.getByLabel('Your name').fill('=SUM(A1)');
  await press(page, 'Begin');
  await answerCapacity(page);
  const real = JSON.parse(await saved(page, 'Download your hand-in'));

  const names = ['<b>x</b>', 'Zoë Müller', ...Array.from({ length: 293 }, (_, i) => `Learner ${i}`)];
  const others = names.map((name) => ({
    ...real,
    name,
    learner: { id: name, dealtAs: name, othersInBrowser: 0 },
    events: [
      {
        kind: 'solution',
        exercise: 'slot-capacity',
        revision: 1,
        seed: itemsOf(real.assignment, name)[0].seed,
      },
    ],
  }));
  const texts = [real, { ...real, savedAtMs: 1, events: [] }, ...others]
    .map((each) => JSON.stringify(each))
    .concat('', '{"format":', '[1]');
  const paths = texts.map((_, i) => testInfo.outputPath(`${i}.json`));
  texts.forEach((text, i) => writeFileSync(paths[i], text));

  await page.goto('/teach/');
  const book = await widget(page, 'gradebook');
  const sawProgress = page.waitForSelector('progress', { state: 'attached' });
  await book.getByLabel('Choose hand-ins').setInputFiles(paths);
  await sawProgress;
  await expect(book.getByRole('status')).toHaveText(/296\shand-ins graded, from 300\sfiles/);
  await expect(book.locator('[data-file-note]')).toHaveText([/^1.json: Left out/]);
  await expect(book.locator('.problem')).toHaveText([/^297.json/, /^298.json/, /^299.json/]);
  await expect(book.getByRole('cell', { name: '<b>x</b>' })).toBeVisible();
  const csv = await saved(page, 'Download the gradebook');
  expect(csv).toContain(`"'=SUM(A1)",The 60-minute workshop,1,1,4,`);

  const { status, stdout, stderr } = spawnSync('node', ['bin/latency-lab.js', 'grade', ...paths], {
    encoding: 'utf8',
  });
  expect([status, stdout, stderr.trim().split('\n').length]).toEqual([2, csv, 4]);
});
