import { globSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from '../support/pages.js';

test('colours follow the reader’s scheme, and paper, without needing light-dark()', async ({ page }) => {
  const files = globSync('dist/site/**/*.{css,html}');
  expect(files.filter((file) => readFileSync(file, 'utf8').includes('light-dark('))).toEqual([]);

  await page.goto('/glossary/');
  for (const [media, colorScheme, ink] of [
    ['screen', 'light', 'rgb(29, 28, 26)'],
    ['screen', 'dark', 'rgb(233, 231, 226)'],
    ['print', 'dark', 'rgb(29, 28, 26)'],
  ]) {
    await page.emulateMedia({ media, colorScheme });
    await expect(page.locator('h1')).toHaveCSS('color', ink);
  }
});
