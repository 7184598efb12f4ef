import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { pick, press, test, widget } from '../support/pages.js';

const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const input = (name) => file(name, readFileSync(`test/fixtures/inputs/${name}`));
const oddLog = file(
  'odd.csv',
  `when,text,asked,said\n${Array.from({ length: 5000 }, (_, i) => `${i / 4},secret,${300 + (i % 900)},${20 + (i % 99)}`).join('\n')}`,
);

async function chooseColumns(place) {
  await place.getByLabel('Time column').selectOption('when');
  await place.getByLabel('It counts').selectOption('s');
  await place.getByLabel('Prompt column').selectOption('asked');
  await place.getByLabel('Answer column').selectOption('said');
  await press(place, 'Read it');
}

const eraseTraces = (page) =>
  page.evaluate(() => new Promise((done) => (indexedDB.deleteDatabase('latency-lab').onsuccess = done)));

async function filesTab(page) {
  const lab = await widget(page, 'playground');
  await pick(lab, 'Show', 'Your files');
  return lab;
}

test('cards, chosen columns and a calibration outlast a reload, and no text is stored', async ({ page }) => {
  await page.goto('/playground/');
  let lab = await filesTab(page);
  const result = {
    max_concurrency: 4,
    completed: 20,
    total_input_tokens: 1e4,
    total_output_tokens: 2000,
    mean_ttft_ms: 30,
    mean_tpot_ms: 9,
  };
  await lab
    .getByLabel('Choose files')
    .setInputFiles([oddLog, file('run.json', JSON.stringify(result)), input('05-sglang-dp-attention.prom')]);
  await chooseColumns(lab);
  await press(lab, 'Calibrate the simulator to it');
  await expect(lab).toContainText('Every step now takes');
  await expect(lab).toContainText(/A trace of 5,000\srequests/);

  await page.reload();
  lab = await filesTab(page);
  await expect(lab.locator('.file-card')).toHaveCount(3);
  await expect(lab).toContainText('Measured TPOT');
  await expect(lab.getByRole('row', { name: 'Waiting 240' })).toBeVisible();
  await expect(lab.getByLabel('Prompt column')).toHaveValue('asked');
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain('secret');

  await press(lab, 'Replay it');
  await press(lab, 'Remove run.json');
  await expect(lab.locator('.file-card')).toHaveCount(2);
  await pick(lab, 'Show', 'Results');
  await expect(
    lab
      .getByText(/5,000\srequests/)
      .filter({ visible: true })
      .first(),
  ).toBeVisible();
});

test('chapter 1 names its columns, lets them be chosen, and keeps the log', async ({ page }) => {
  await page.goto('/chapters/nine-am-cliff/');
  let replay = await widget(page, 'replay');
  const choose = (chosen) => replay.getByLabel('Choose a CSV').setInputFiles(chosen);
  await choose(input('14b-context-length.csv'));
  await expect(replay.getByRole('status')).toContainText('Prompt tokens are from "prompt_tokens"');
  await expect(replay.locator('figcaption')).toContainText(/needs 1\sslot.*Do not size a server from this/);

  await choose(file('long.csv', 'arrival_s,prompt_tokens,output_tokens\n0,900000,3\n9,900000,3'));
  await expect(replay.locator('figcaption')).toContainText(/long prompts put p99.*shorten the prompts/);

  await choose(oddLog);
  await expect(replay.getByRole('alert')).toContainText('no column');
  await chooseColumns(replay);
  await expect(replay.getByRole('status')).toContainText(/odd.csv: 5,000\srequests.*"when", read as seconds/);
  await expect(replay.locator('figcaption')).not.toContainText('Do not size');

  await page.reload();
  replay = await widget(page, 'replay');
  await expect(replay.getByRole('status')).toContainText(/odd.csv: 5,000\srequests/);

  await page.goto('/glossary/');
  await eraseTraces(page);
  await page.goBack();
  replay = await widget(page, 'replay');
  await expect(replay.getByRole('alert')).toContainText('no longer holds the numbers from "odd.csv"');
  await expect(replay.getByRole('status')).toContainText('Synthetic sample');
});

test('a long replay outlasts a reload and Back, and is named if its numbers are gone', async ({ page }) => {
  await page.goto('/playground/');
  const lab = await filesTab(page);
  await lab.getByLabel('Choose files').setInputFiles(oddLog);
  await chooseColumns(lab);
  await press(lab, 'Replay it');
  async function expectReplay() {
    await pick(await widget(page, 'playground'), 'Show', 'Results');
    await expect(
      lab
        .getByText(/5,000\srequests/)
        .filter({ visible: true })
        .first(),
    ).toBeVisible();
  }
  await expectReplay();
  await page.reload();
  await expectReplay();
  await page.goto('/glossary/');
  await page.goBack();
  await expectReplay();

  await page.goto('/glossary/');
  await eraseTraces(page);
  await page.goBack();
  await expect(lab.getByRole('alert')).toContainText('no longer holds the numbers from "odd.csv"');
});

test('a paste that is refused stays in its box, to be mended', async ({ page }) => {
  await page.goto('/playground/');
  await filesTab(page);
  const box = page.getByLabel('Paste text');
  const log = 'arrival_s,prompt_tokens,output_tokens\n0,100,10\n2,200,2o';
  await box.fill(log);
  await expect(page.getByRole('alert')).toContainText('Line 3');
  await expect(box).toHaveValue(log);
  await box.fill(log.replace('2o', '20'));
  await press(page, 'Read this text');
  await expect(page.getByText('A trace of 2 requests')).toBeVisible();
  await expect(box).toHaveValue('');
  await expect(page.getByRole('alert')).toHaveCount(0);
});
