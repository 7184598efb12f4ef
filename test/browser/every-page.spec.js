import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { ROUTES, test, wakeEverything } from '../support/pages.js';

const CHAPTER_SCRIPT_BYTES = 175_000;
const HTML_BYTES = 100_000;
const built = (path) => readFileSync(`dist/site${path.replace(/\/$/, '/index.html')}`);

for (const route of ROUTES) {
  test(`${route} is light, accessible and fits a phone`, async ({ page, context }) => {
    const scripts = new Set();
    context.on(
      'request',
      (request) => request.url().endsWith('.js') && scripts.add(new URL(request.url()).pathname),
    );
    await page.setViewportSize({ width: 360, height: 800 });
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.goto(route);
    await wakeEverything(page);

    const inline = (await page.locator('script:not([src])').allTextContents()).join('');
    const scriptBytes = [inline, ...[...scripts].map(built)].reduce(
      (sum, code) => sum + gzipSync(code).length,
      0,
    );
    console.log(`${route}: ${scriptBytes} bytes of script, ${gzipSync(built(route)).length} of HTML`);
    if (route.startsWith('/chapters/')) {
      expect([...scripts].join()).toContain('/worker-');
      expect.soft(scriptBytes).toBeLessThanOrEqual(CHAPTER_SCRIPT_BYTES);
    }
    expect(gzipSync(built(route)).length).toBeLessThanOrEqual(HTML_BYTES);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);

    // Whatever invites a pointer must be, or sit inside or around, something that takes the keyboard.
    const mouseOnly = await page.locator('main *').evaluateAll((all) => {
      const control = 'a[href], button, input, select, textarea, summary, label, [tabindex="0"]';
      return all
        .filter((each) => /pointer|grab/.test(getComputedStyle(each).cursor) && each.checkVisibility())
        .filter((each) => !each.closest(control) && !each.querySelector(control))
        .map((each) => each.outerHTML.slice(0, 120));
    });
    expect.soft(mouseOnly).toEqual([]);

    // At the top, the sticky bar covers no control.
    await page.evaluate(() => scrollTo(0, 0));
    const { violations } = await new AxeBuilder({ page })
      .withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'])
      .analyze();
    expect
      .soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`)))
      .toEqual([]);
  });
}
