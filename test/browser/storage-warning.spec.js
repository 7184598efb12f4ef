import { expect } from '@playwright/test';
import { test } from '../support/pages.js';

test('the progress page says that Safari can erase the record, and how to keep it', async ({ page }) => {
  await page.goto('/progress/');
  await expect(page.getByText(/Export a copy.*Safari erases.*seven\sdays/)).toBeVisible();
  await expect(page.getByRole('button', { name: 'Export', exact: true })).toBeVisible();
});
