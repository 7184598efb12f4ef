import { expect } from '@playwright/test';
import { exercise, pick, press, test } from '../support/pages.js';

test('a defence survives a reload, and prints as a sheet that stands alone', async ({ page }) => {
  await page.goto('/chapters/latency-budget/');
  const card = await exercise(page, 'defend-the-budget');
  await pick(card, /^Cache/, 'fp8');
  await pick(card, /^Weights/, 'int4');
  await pick(card, 'Requests', '2000');
  await pick(card, 'Lengths', 'mixed');
  for (const [run, batchStop] of ['9', '4'].entries()) {
    await card.getByLabel('Batch limit', { exact: true }).fill(batchStop);
    await press(card, 'Save this run');
    await expect(card).toContainText(`Run ${run + 1}:`);
  }
  const text = await card.innerText();
  const [, ttft, itl] = /Run 2: p99 TTFT (\d+).*?ITL (\d+)/.exec(text);
  const [, usableGb, tokens] = /([\d.]+)\sGB usable.*requests of ([\d,]+) tokens/.exec(text);
  const sum = `(${usableGb} - 26/4) * 1000 / (${tokens.replace(',', '')} * 0.41)`;
  await card.getByLabel('That run’s p99 TTFT').fill(ttft);
  await card.getByLabel('That run’s p99 ITL').fill(itl);
  await card.getByLabel('Long requests that fit').fill(sum);
  await pick(card, 'What its weights cost', /4\.97/);
  await pick(card, 'What its cache costs', /Unmeasured/);
  const note = card.getByLabel('Your covering note');
  await note.fill('Ship it.\nThen measure the cache.');

  await page.reload();
  await exercise(page, 'defend-the-budget');
  await expect(card.getByLabel('Long requests that fit')).toHaveValue(sum);
  await expect(note).toHaveValue('Ship it.\nThen measure the cache.');
  await expect(card.getByRole('radio', { name: 'int4', exact: true })).toBeChecked();
  await press(card, 'Check');
  const sheet = page.getByRole('region', { name: 'Defence sheet' });
  await expect(sheet).toBeVisible();

  await page.evaluate(() => (window.print = () => (document.body.dataset.printed = 'yes')));
  await note.click();
  await press(card, 'Print the sheet');
  await expect(page.locator('body')).toHaveAttribute('data-printed', 'yes');
  await page.emulateMedia({ media: 'print' });
  const fits = Math.round(((usableGb - 6.5) * 1000) / (tokens.replace(',', '') * 0.41));
  for (const said of [
    /Llama.2.13B/,
    'one A100',
    '2 requests a second',
    /TTFT 500\sms, ITL 50\sms/,
    /p99 ITL on unseen traffic: .* in 5 runs/,
    `${sum} = ${fits}`,
    /batch limit 256.*Memory cannot hold/,
  ])
    await expect(sheet).toContainText(said);
  expect(await sheet.innerText()).toContain('Ship it.\nThen measure the cache.');
});

test('unchecked alert rules survive a reload, and the page says what TGI cannot have', async ({ page }) => {
  await page.goto('/chapters/gpu-signals/');
  const card = await exercise(page, 'build-the-alerts');
  await card.getByLabel('GPU utilisation', { exact: true }).selectOption('0');
  await card.getByLabel('Preemptions', { exact: true }).selectOption('2');
  await page.reload();
  await exercise(page, 'build-the-alerts');
  await expect(card.getByLabel('Preemptions', { exact: true })).toHaveValue('2');
  await expect(card).toContainText('For TGI, the rule on “Preemptions” is left out');
  await expect(card.getByRole('button', { name: 'TGI' })).toBeDisabled();
  await expect(card.getByRole('button', { name: 'vLLM' })).toBeEnabled();
});

test('a drill’s open panels survive a reload', async ({ page }) => {
  await page.goto('/incidents/lunchtime/');
  const card = await exercise(page, 'lunchtime');
  await pick(card, 'Open the panels', 'Load on a replica');
  await page.reload();
  await expect(card.locator('[data-panel="balance"]')).toBeVisible();
});
