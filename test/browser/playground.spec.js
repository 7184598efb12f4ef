import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { toFragment } from '#text/share-link.ts';
import { hasOutsideData, outsideFile } from '../support/outside-data.js';
import { pick, press, test, widget } from '../support/pages.js';

const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const traceOf = (rows) =>
  `arrival_ms,prompt,prompt_tokens,output_tokens\n${Array.from({ length: rows }, (_, i) => `${i * 150},secret,${300 + ((i * 37) % 900)},${20 + ((i * 53) % 200)}`).join('\n')}`;
const CONFIG = {
  num_hidden_layers: 28,
  hidden_size: 3072,
  num_attention_heads: 24,
  num_key_value_heads: 8,
  intermediate_size: 8192,
  vocab_size: 128_000,
  _name_or_path: 'secret',
};

async function openLab(page, fragment = '') {
  await page.goto(`/playground/${fragment}`);
  return widget(page, 'playground');
}

test('a model and a trace become a plan, whose link gives a stranger the same numbers', async ({
  page,
  browser,
}) => {
  const lab = await openLab(page);
  await pick(lab, 'Show', 'Your files');
  await lab
    .getByLabel('Choose files')
    .setInputFiles([file('config.json', JSON.stringify(CONFIG)), file('log.csv', traceOf(200))]);
  await expect(lab).toContainText('= 114,688 bytes');
  await press(lab, 'Use this model');
  await press(lab, 'Replay it');

  await pick(lab, 'Show', 'Plan');
  await press(lab, 'Find the cheapest');
  await expect(lab).toContainText('The cheapest is $1.20 an hour');
  await lab.getByRole('button', { name: 'Use', exact: true }).first().click();
  await pick(lab, 'Show', 'Results');
  await expect(lab).toContainText('200 requests');
  await expect
    .poll(() =>
      atob(page.url().split('#s=')[1]?.split('.')[0].replaceAll('-', '+').replaceAll('_', '/') ?? ''),
    )
    .toMatch(/^(?!.*secret).*"l40s"/);

  const stranger = await (
    await browser.newContext({ locale: 'de-DE', timezoneId: 'Asia/Kolkata' })
  ).newPage();
  await stranger.goto(page.url());
  await expect(stranger.locator('[data-results]')).toHaveText(
    await lab.locator('[data-results]').textContent(),
  );
});

test('a verdict names the next lever; pins compare; Back and Undo retrace; bad input loses nothing', async ({
  page,
}) => {
  const lab = await openLab(page);
  const verdict = lab.locator('.verdict');
  await expect(verdict).toContainText('It misses: ITL');
  await press(lab, 'Pin this set-up');
  await lab.getByLabel('Chunk size').fill('512');
  await expect(verdict).toContainText('It meets your targets');
  await expect(lab.getByRole('row', { name: /chunk 2,048/ })).toBeVisible();
  await expect(page).toHaveURL(/#s=/);

  await lab.getByLabel('Model', { exact: true }).selectOption('llama-3.1-70b');
  await expect(lab.getByRole('alert')).toContainText('does not fit');
  await press(lab, 'Undo');
  await expect(lab.getByLabel('Chunk size')).toHaveValue('512');
  await page.goBack();
  await expect(verdict).toContainText('It misses: ITL');

  await pick(lab, 'Show', 'Sweep');
  await lab.locator('.heat button', { hasText: '✓' }).first().click();
  await expect(verdict).toContainText('It meets your targets');
});

test('damaged and newer links are refused, and a figure’s link opens its scenario', async ({ page }) => {
  await expect((await openLab(page, '#s=eyJ.x')).getByRole('alert')).toContainText('damaged');
  await expect((await openLab(page, toFragment({ version: 2 }))).getByRole('alert')).toContainText(
    'version 2 is newer',
  );
  await page.goto('/chapters/nine-am-cliff/');
  await (await widget(page, 'grid')).getByRole('link', { name: 'Open in playground' }).click();
  await expect(page.getByLabel('Slots', { exact: true })).toHaveValue('2');
});

test('a million rows load with progress, a plan can be cancelled, and no link is cut short', async ({
  page,
}) => {
  const lab = await openLab(page);
  await pick(lab, 'Show', 'Your files');
  await lab.getByLabel('Choose files').setInputFiles(file('big.csv', traceOf(1e6)));
  await expect(lab.getByRole('progressbar', { name: 'Reading' })).toBeVisible();
  await press(lab, 'Replay it');
  await pick(lab, 'Show', 'Take it away');
  await expect(lab).toContainText('too long for a link');
  await pick(lab, 'Show', 'Plan');
  await press(lab, 'Find the cheapest');
  await press(lab, 'Cancel');
  await expect(lab.getByRole('button', { name: 'Find the cheapest' })).toBeVisible();
});

test('every public file opens in the page', async ({ page }) => {
  test.skip(!hasOutsideData, 'The public files are not present');
  const paths = ['traces', 'benchmarks', 'configs', 'metrics']
    .map((folder) => outsideFile(`real-files/${folder}`))
    .flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => !name.includes('timeseries'))
        .map((name) => `${folder}/${name}`),
    );
  const lab = await openLab(page);
  await pick(lab, 'Show', 'Your files');
  await lab.getByLabel('Choose files').setInputFiles(paths);
  await expect(lab.locator('.file-card')).toHaveCount(paths.length + 1);
  await expect(lab.getByRole('region', { name: 'tgi-queueing.prom' })).toContainText('54.6%');
  await expect(lab.getByRole('alert')).toHaveCount(0);
});
