import { readdirSync } from 'node:fs';
import { expect, test as base } from '@playwright/test';

export const ROUTES = readdirSync('dist/site', { recursive: true })
  .filter((path) => path.endsWith('index.html'))
  .map((path) => `/${path.replaceAll('\\', '/').replace('index.html', '')}`);

/** Fails on any console error, and on any request to another host. */
export const test = base.extend({
  async context({ context, baseURL }, provide) {
    const faults = [];
    context.on('weberror', (fault) => faults.push(fault.error().message));
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on(
      'request',
      (request) =>
        request.url().includes(baseURL) || request.url().startsWith('data:') || faults.push(request.url()),
    );
    await provide(context);
    expect(faults).toEqual([]);
  },
});

async function wake(element) {
  await element.scrollIntoViewIfNeeded();
  await expect(element.locator('xpath=ancestor::astro-island[@ssr]')).toHaveCount(0);
  await expect(element.locator('xpath=ancestor::astro-island//*[@data-restoring]')).toHaveCount(0);
  return element;
}

export const widget = (page, id) => wake(page.locator(`[data-widget="${id}"]`));
export const exercise = (page, id) => wake(page.locator(`[data-exercise="${id}"]`));
export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

/** Picks an option of a segmented control, or a radio button, by its words. */
export const pick = (scope, group, name) =>
  scope
    .getByRole('group', { name: group })
    .getByText(name, { exact: typeof name === 'string' })
    .click();

export async function wakeEverything(page) {
  for (const element of await page.locator('[data-widget], [data-exercise], [data-solved]').all())
    await wake(element);
  await expect(page.locator('html[data-simulating]')).toHaveCount(0, { timeout: 60_000 });
}

/** No script file arrives until the returned function is called. Call it before going to the page. */
export async function holdScripts(page, files = '**/*.js') {
  const { promise, resolve } = Promise.withResolvers();
  await page.route(files, (route) => promise.then(() => route.continue()));
  return resolve;
}
