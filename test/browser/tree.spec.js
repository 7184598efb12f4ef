import { expect } from '@playwright/test';
import { pick, press, test, widget } from '../support/pages.js';

test('the tree tells an example from the reader’s readings, questions them, and keeps them', async ({
  page,
}) => {
  await page.goto('/chapters/latency-budget/');
  const tree = await widget(page, 'tree');
  const caption = tree.locator('figcaption');
  await tree.getByLabel('TTFT budget').fill('1234');
  await expect(caption).toContainText('6 readings from the example');
  await expect(tree.getByText('example', { exact: true })).toHaveCount(6);
  await expect(tree).not.toContainText('Your own readings');

  await pick(tree, 'Start from', 'Your own');
  await expect(tree).toContainText('Your own readings');
  for (const box of await tree.getByRole('textbox').all()) await expect(box).toHaveValue('');
  const readings = {
    'p99 TTFT': '3000',
    'TTFT budget': '1000',
    'p99 queue': '2500',
    'p99 ITL': '120',
    'ITL budget': '50',
    'Peak cache': '0.99',
  };
  for (const [label, text] of Object.entries(readings)) await tree.getByLabel(label).fill(text);
  await expect(caption).toContainText('check “Peak cache”');
  await press(tree, '99%');
  await expect(caption).toContainText(/a full cache.*fill in “p50 ITL”/);

  await page.reload();
  await widget(page, 'tree');
  await expect(caption).toContainText(/a full cache.*fill in “p50 ITL”/);
  await pick(tree, 'Start from', 'The worked case');
  await expect(tree.getByLabel('TTFT budget')).toHaveValue('1234');
  await press(tree, 'Reset');
  await expect(tree.getByText('example', { exact: true })).toHaveCount(7);
  await pick(tree, 'Start from', 'Your own');
  await expect(tree.getByLabel('Peak cache')).toHaveValue('99%');
});
