import { expect } from '@playwright/test';
import { test } from '../support/pages.js';

test('words typed before the script arrives are searched, and survive Back and a reload', async ({
  page,
}) => {
  const typed = Promise.withResolvers();
  await page.route('**/*.js', (route) => typed.promise.then(() => route.continue()));
  await page.goto('/search/', { waitUntil: 'commit' });
  const box = page.getByRole('searchbox');
  await box.fill('Little’s law');
  typed.resolve();

  await page.getByRole('link', { name: 'Glossary › Little’s law' }).click();
  await expect(page.locator(':target')).toContainText('Little’s law');
  await expect(page.locator(':target')).toBeInViewport();
  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await expect(box).toHaveValue('Little’s law');
    await expect(page.getByRole('status')).toContainText('passages for “Little’s law”');
  }
});

test('a query in the address gives way to the next one typed, and outlasts the skip link', async ({
  page,
}) => {
  await page.goto('/search/?q=retry');
  await expect(page.getByRole('status')).toContainText('for “retry”');
  await page.getByRole('searchbox').fill('goodput');
  await page.getByRole('link', { name: 'Skip to the text' }).press('Enter');
  await expect(page).toHaveURL(/\/search\/#q=goodput$/);
  await page.getByRole('searchbox').fill('');
  await expect(page).toHaveURL(/\/search\/$/);
});

test('an index that does not load is reported, and tried again', async ({ page }) => {
  await page.route('**/search-index.json', (route) => route.fulfill({ body: 'cut sh' }));
  await page.goto('/search/#q=retry');
  await expect(page.getByRole('status')).toContainText('could not be loaded');
  await page.unrouteAll();
  await page.getByRole('searchbox').press('Enter');
  await expect(page.getByRole('status')).toContainText('passages for “retry”');
});
