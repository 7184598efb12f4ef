import { expect } from '@playwright/test';
import { exercise, pick, press, test, widget } from '../support/pages.js';

test('the 13B case runs from the miss to a printed defence, and on to the twist', async ({ page }) => {
  await page.goto('/chapters/latency-budget/');
  const budget = await widget(page, 'budget');
  const caption = budget.locator('figcaption');
  await expect(caption).toContainText(/TTFT holds.*ITL misses at (7[6-9]|8\d)\sms/);
  await budget.getByLabel('Batch limit').fill('2');
  await expect(caption).toContainText('TTFT misses');
  await budget.getByLabel('Batch limit').fill('4');
  await pick(budget, 'Cache', 'fp8');
  await pick(budget, 'Weights', 'int8');
  await expect(caption).toContainText(
    /ITL misses at 5\d\sms.*No measurements stand behind Llama-2-13B, or int8/,
  );
  await pick(budget, 'Weights', 'int4');
  await expect(caption).toContainText(/TTFT holds.*ITL holds/);

  const card = await exercise(page, 'defend-the-budget');
  async function cite(run) {
    await press(card, 'Save this run');
    await expect(card).toContainText(`Run ${run}: p99`);
    const [, ttft, itl] = new RegExp(`Run ${run}: p99 TTFT (\\d+).*?ITL (\\d+)`).exec(await card.innerText());
    const [, usableGb] = /([\d.]+)\sGB usable/.exec(await card.innerText());
    const [, tokens] = /requests of ([\d,]+) tokens/.exec(await card.innerText());
    await card.getByLabel('That run’s p99 TTFT').fill(ttft);
    await card.getByLabel('That run’s p99 ITL').fill(itl);
    await card.getByLabel('Long requests that fit').fill(`(${usableGb} - 26/4) * 1000 / (${tokens} * 0.41)`);
    await pick(card, 'What its weights cost', /4\.97/);
    await pick(card, 'What its cache costs', /Unmeasured/);
    await press(card, 'Check');
  }
  await pick(card, /^Cache/, 'fp8');
  await pick(card, /^Weights/, 'int4');
  await cite(1);
  await expect(card.locator('[data-verdict="wrong"]')).toContainText('pass by luck');

  await page.reload();
  await exercise(page, 'defend-the-budget');
  await expect(card).toContainText('Run 1');
  for (const [group, name] of [
    [/^Cache/, 'fp8'],
    [/^Weights/, 'int4'],
    ['Requests', '2000'],
    ['Lengths', 'mixed'],
  ])
    await pick(card, group, name);
  await card.getByLabel('Your covering note').fill('<b>Ship it</b>');
  await cite(2);
  await expect(card.locator('[data-verdict="right"]')).toBeVisible();

  await page.evaluate(() => (window.print = () => {}));
  await press(card, 'Print the sheet');
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('region', { name: 'Defence sheet' })).toContainText('<b>Ship it</b>');
  await expect(page.getByRole('heading', { name: 'The twist' })).toBeHidden();
  await page.emulateMedia({ media: 'screen' });

  const split = await widget(page, 'budget-split');
  await split.getByLabel('Chunk size').fill('2');
  await expect(split.locator('figcaption')).toContainText(/TTFT holds.*ITL holds/);

  const levers = await widget(page, 'levers');
  await expect(levers.locator('figcaption')).toContainText('chunk of 256');
  await pick(levers, 'Traffic', 'Some long prompts');
  await expect(levers.locator('figcaption')).not.toContainText('int4');
  await pick(levers, 'Traffic', 'Long answers');
  await expect(levers.locator('figcaption')).toHaveText(/with: fp8 cache; int8 weights; int4 weights\./);
});

test('the tree walks the reader’s own numbers', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('link', { name: 'the diagnostic tree' }).click();
  const tree = await widget(page, 'tree');
  await tree.getByLabel('p50 ITL').fill('70');
  await expect(tree.locator('figcaption')).toContainText('slow decode');
});

test('a many-part answer is run, whatever it was', async ({ page }) => {
  await page.goto('/chapters/throughput-levers/');
  const card = await exercise(page, 'size-a-fleet');
  for (const box of await card.getByRole('textbox').all()) await box.fill('3');
  await press(card, 'Check');
  await expect(card.locator('[data-panel="ttft"]')).toContainText(/Your 3\sreplicas/);
});
