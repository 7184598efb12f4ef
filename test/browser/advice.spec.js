import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { toFragment } from '#text/share-link.ts';
import { pick, press, test, widget } from '../support/pages.js';

const SERVER = { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'h100', maxSeqs: 256, maxBatchedTokens: 2048 };
const CHAT = {
  traffic: { kind: 'open', preset: 'chat', rate: 10, seconds: 60 },
  server: SERVER,
  targets: { ttftMs: 1000, itlMs: 50 },
};

async function openLab(page, scenario) {
  await page.goto(`/playground/${scenario ? toFragment(scenario) : ''}`);
  const lab = await widget(page, 'playground');
  await expect(lab).not.toHaveAttribute('data-restoring');
  return lab;
}
const field = (lab, label) => lab.getByLabel(label, { exact: true });
const unfold = (lab, name) => lab.locator('summary', { hasText: name }).click();

test('a lever is applied with one press, and does what it said', async ({ page }) => {
  const lab = await openLab(page);
  const first = lab.locator('[data-lever]').first();
  await expect(first).toContainText('Set the chunk size to 512');
  const [, promised] = /falls to ([\d–]+)/.exec(await first.textContent());
  await first.getByRole('button', { name: 'Apply' }).click();
  await expect(lab.locator('.verdict')).toContainText('It meets your targets');
  await expect(field(lab, 'Chunk size')).toHaveValue('512');
  await expect(lab.getByRole('row', { name: /^ITL/ })).toContainText(promised);
});

test('a plan outlasts a reload and its own rows, and goes when the set-up changes', async ({ page }) => {
  const lab = await openLab(page, CHAT);
  await pick(lab, 'Show', 'Plan');
  await press(lab, 'Find the cheapest');
  await expect(lab).toContainText('carries about', { timeout: 90_000 });
  const use = lab.getByRole('button', { name: 'Use', exact: true });
  const rows = await use.count();
  await page.reload();
  await use.first().click();
  await expect(lab.locator('.verdict')).toContainText('It meets your targets');
  await expect(use).toHaveCount(rows - 1);

  await field(lab, 'Requests a second').fill('30');
  await expect(use).toHaveCount(0);
  await expect(lab).toContainText('changed since the last plan');
});

test('a calibration is shown, can be removed, and does not follow to another GPU', async ({ page }) => {
  const lab = await openLab(page, {
    ...CHAT,
    server: { ...SERVER, gpu: 'l40s', efficiency: { matmulShare: 2 } },
  });
  const remove = lab.getByRole('button', { name: 'Remove the calibration' });
  await remove.click();
  await expect(remove).toHaveCount(0);
  await press(lab, 'Undo');
  await expect(remove).toBeVisible();
  await field(lab, 'GPU').selectOption('h100');
  await expect(remove).toHaveCount(0);
  await expect(lab.locator('.verdict')).toContainText(/ITL is 5\d\sms against 50/);
});

test('the skip link, a double Undo and a reload lose nothing', async ({ page }) => {
  await page.goto('/glossary/');
  const lab = await openLab(page);
  await press(lab, 'Pin this set-up');
  await field(lab, 'Chunk size').fill('512');
  await page.getByRole('link', { name: /^Skip/ }).press('Enter');
  await expect(page).toHaveURL(/#\w+$/);
  await expect(lab.locator('.verdict')).toContainText('It meets your targets');
  await page.reload();
  await expect(field(lab, 'Chunk size')).toHaveValue('512');
  await expect(lab.getByRole('row', { name: /chunk 2,048/ })).toBeVisible();

  await lab.getByRole('button', { name: 'Undo' }).dblclick();
  await expect(field(lab, 'Chunk size')).toHaveValue('2048');
  await expect(lab.getByRole('button', { name: 'Undo' })).toBeDisabled();
  await expect(page).toHaveURL(/playground/);
});

test('a set-up that cannot run is named in the form’s words, and is still there after a reload', async ({
  page,
}) => {
  const lab = await openLab(page);
  await field(lab, 'Batch limit').fill('0');
  await expect(lab.getByRole('alert')).toContainText('“Batch limit” must be a whole number');
  await page.reload();
  await expect(field(lab, 'Batch limit')).toHaveValue('0');
  await expect(lab.getByRole('alert')).toContainText('“Batch limit”');
});

test('Apply in the JSON box keeps edits made in the form since, and a trace’s rows', async ({ page }) => {
  const lab = await openLab(page);
  await pick(lab, 'Show', 'Your files');
  const csv = `arrival_ms,prompt_tokens,output_tokens\n${Array.from({ length: 3000 }, (_, i) => `${200 * i},500,20`).join('\n')}`;
  await lab
    .getByLabel('Choose files')
    .setInputFiles({ name: 'log.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) });
  await press(lab, 'Replay it');
  await pick(lab, 'Show', 'Results');
  await unfold(lab, 'As JSON');
  const box = field(lab, 'Scenario JSON');
  await expect(box).toHaveValue(/"trace"/);
  await expect(box).not.toHaveValue(/requests/);
  await box.fill((await box.inputValue()).replace('2048', '640'));
  await field(lab, 'Replicas').fill('3');
  await page.reload();
  await press(lab, 'Apply');
  await expect(field(lab, 'Chunk size')).toHaveValue('640');
  await expect(field(lab, 'Replicas')).toHaveValue('3');
  await expect(lab).toContainText('3,000 requests');
  await expect(box).toBeVisible();
});

test('pins that differ only in scheduler or routing are told apart, and the summary has lengths and targets', async ({
  page,
}) => {
  const lab = await openLab(page, { ...CHAT, server: { ...SERVER, replicas: 2 } });
  await expect(lab).toContainText(/Simulated: \d{3} requests/);
  await press(lab, 'Pin this set-up');
  await unfold(lab, 'Fleet');
  await field(lab, 'Routing').selectOption('least-load');
  await expect(lab.getByRole('row', { name: /^Now: .* on .* Routing: least-load/ })).toBeVisible();
  await expect(lab.getByRole('row', { name: /on vLLM.*Routing: round-robin/ })).toBeVisible();
  await expect(lab.getByRole('columnheader', { name: 'TPOT' })).toBeVisible();

  await pick(lab, 'Show', 'Take it away');
  const [saved] = await Promise.all([page.waitForEvent('download'), press(lab, 'Summary, as Markdown')]);
  const summary = readFileSync(await saved.path(), 'utf8');
  expect(summary).toMatch(/Prompts have 1,020\stokens at p50/);
  expect(summary).toMatch(/\| TTFT .* 1\ss ✓ met \|/);
});

test('a kept set-up that does not fit is shown no results, and a plan for it outlasts a reload half-way', async ({
  page,
}) => {
  const lab = await openLab(page, CHAT);
  await field(lab, 'Model').selectOption('llama-3.1-70b');
  await page.reload();
  await expect(lab.getByRole('alert')).toContainText('does not fit');
  await expect(lab.locator('[data-results]')).toHaveCount(0);

  await pick(lab, 'Show', 'Plan');
  await press(lab, 'Find the cheapest');
  await page.reload();
  await expect(lab).toContainText('The cheapest is', { timeout: 90_000 });
  await lab.getByRole('button', { name: 'Use', exact: true }).first().click();
  await expect(lab.locator('.verdict')).toContainText('It meets your targets');
});

test('switching the loop or the scheduler and back restores what was typed', async ({ page }) => {
  const lab = await openLab(page, { ...CHAT, server: { ...SERVER, gpu: 'l40s', replicas: 2 } });
  await unfold(lab, 'More traffic');
  await unfold(lab, 'More server');
  for (const [label, away, back] of [
    ['Loop', 'closed', 'open'],
    ['Scheduler', 'slots', 'vllm'],
  ]) {
    await field(lab, label).selectOption(away);
    await field(lab, label).selectOption(back);
  }
  for (const [label, value] of Object.entries({
    'Requests a second': '10',
    'Seconds of traffic': '60',
    GPU: 'l40s',
    Replicas: '2',
  }))
    await expect(field(lab, label)).toHaveValue(value);
});

test('a price stays with its GPU, in the form, the levers and the plan', async ({ page }) => {
  const lab = await openLab(page, { ...CHAT, server: { ...SERVER, dollarsPerGpuHour: 9 } });
  await unfold(lab, 'More server');
  const price = field(lab, 'Dollars a GPU-hour');
  await field(lab, 'GPU').selectOption('h200');
  await expect(price).toHaveValue('');
  await field(lab, 'GPU').selectOption('h100');
  await expect(price).toHaveValue('9');

  await pick(lab, 'Show', 'Plan');
  await unfold(lab, 'Prices');
  await lab.locator('details', { hasText: 'Prices' }).getByLabel('B200').fill('12');
  await pick(lab, 'Show', 'Results');
  const lever = lab.locator('[data-lever]', { hasText: 'Move to the B200' });
  await expect(lever).toContainText('$3 an hour more');
  await field(lab, 'Start from').selectOption('Chat on an 8B model');
  await expect(price).toHaveValue('9');
  await expect(lab).toContainText('at your price');
});

test('a set-up that does not fit opens from a link, and offers no other model’s command', async ({
  page,
}) => {
  const lab = await openLab(page, { ...CHAT, server: { ...SERVER, model: 'llama-3.1-70b' } });
  await expect(field(lab, 'Model')).toHaveValue('llama-3.1-70b');
  await field(lab, 'GPUs in a replica').fill('4');
  await pick(lab, 'Show', 'Take it away');
  await expect(lab).toContainText('--tensor-parallel-size 4');
  await field(lab, 'GPUs in a replica').fill('1');
  await expect(lab).toContainText('nothing to take away');
  await expect(lab).not.toContainText('vllm serve');
});

test('an autoscaler that is turned off and on keeps its settings, and its minutes of waiting fit a phone', async ({
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 800 });
  const lab = await openLab(page, {
    ...CHAT,
    traffic: { ...CHAT.traffic, seconds: 240, rateChanges: [{ atSeconds: 60, rate: 30 }] },
    fleet: { autoscaler: { signal: 'waiting', target: 5, maxReplicas: 4 } },
  });
  await expect(lab.getByRole('row', { name: /^TTFT/ })).toContainText(/min.*–.*min/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await unfold(lab, 'Fleet');
  await field(lab, 'Autoscaler').uncheck();
  await field(lab, 'Autoscaler').check();
  await unfold(lab, 'As JSON');
  await expect(field(lab, 'Scenario JSON')).toHaveValue(/"waiting",\s*"target": 5,\s*"maxReplicas": 4/);
});
