import { expect } from '@playwright/test';
import { SLIDE_IDS } from '#content/workshops.ts';
import { toFragment } from '#text/share-link.ts';
import { holdScripts, pick, press, test, widget } from '../support/pages.js';

const PRESENT = '/teach/present/';
const heading = (page) => page.getByRole('heading', { level: 1 });
const figureLink = (page) => page.getByRole('link', { name: 'Open this figure as it is now' });

/** Whatever is drawn outside the window, or outside the frame that would clip it. */
const cutOff = (page) =>
  page.locator('.presenter :is(h1, p, li, figcaption, button, input, select, .code svg)').evaluateAll((all) =>
    all
      .filter((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const frame = element.closest('.fitted, .beside, .activity')?.getBoundingClientRect();
        const isOutside = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        return isOutside || bottom > (frame?.bottom ?? Infinity) + 1;
      })
      .map((element) => element.outerHTML.slice(0, 80)),
  );

for (const [width, height] of [
  [1024, 768],
  [1280, 720],
])
  test(`every step of the longest plan fits ${width} × ${height}`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await page.goto(PRESENT + toFragment({ plan: 180 }));
    await widget(page, 'presenter');
    const figures = [];
    for (const forward = page.locator('.presenter .primary'); ; await forward.click()) {
      if ((await forward.innerText()) === 'Reveal') {
        expect(await cutOff(page)).toEqual([]);
        await forward.click();
        figures.push(await page.locator('figure').getAttribute('data-widget'));
      }
      await expect.poll(() => cutOff(page)).toEqual([]);
      if (await forward.isDisabled()) break;
    }
    expect(figures.toSorted()).toEqual(SLIDE_IDS.toSorted());
  });

test('the presenter follows the chosen plan, from figures to the room’s own work', async ({ page }) => {
  await page.goto('/teach/');
  await page.getByRole('link', { name: 'Present this plan' }).first().click();
  await widget(page, 'presenter');
  const seen = [await heading(page).innerText()];
  for (let presses = 0; presses < 14; presses++) {
    await page.keyboard.press('PageDown');
    seen.push(await heading(page).innerText());
  }
  expect([...new Set(seen)]).toEqual(
    [
      /How many slots/,
      /When is the line gone/,
      /How busy/,
      /^Your turn. The 9/,
      /decode step/,
      /^Your turn. Where the time goes/,
      /Which lever/,
      /^Your turn. Find the phase/,
      /^Hand in/,
    ].map((words) => expect.stringMatching(words)),
  );
  await press(page, 'Back');
  await page.getByRole('link', { name: 'Open the workshop’s assignment' }).click();
  await expect(page.getByText('The 60-minute workshop').first()).toBeVisible();
});

test('the slide and its controls survive a reload and Back, and a link wins over them', async ({ page }) => {
  const link = PRESENT + toFragment({ figure: 'memory', controls: { requests: 8 } });
  const requests = page.getByLabel('Requests', { exact: true });
  await page.goto(link);
  await expect(page.getByLabel('Llama-2-13B')).toBeChecked();
  await requests.press('End');
  await page.reload();
  await expect(requests).toHaveAttribute('aria-valuetext', '512');
  await page.getByRole('link', { name: 'Leave' }).click();
  await page.waitForURL('/teach/');
  await page.goBack();
  await expect(requests).toHaveAttribute('aria-valuetext', '512');
  await page.goto(link);
  await expect(requests).toHaveAttribute('aria-valuetext', '8');
});

test('the code carries a switch that changes only the drawing', async ({ page, context }) => {
  await page.goto(PRESENT + toFragment({ figure: 'dashboards', controls: {} }));
  const before = await figureLink(page).getAttribute('href');
  await pick(page, 'Show', 'The server’s own too');
  await expect(figureLink(page)).not.toHaveAttribute('href', before);
  await expect.poll(() => cutOff(page)).toEqual([]);
  const phone = await context.newPage();
  await phone.goto(await figureLink(page).getAttribute('href'));
  await expect(phone.getByLabel('The server’s own too')).toBeChecked();
});

test('a click of the clicker before the scripts load reveals the linked slide', async ({ page }) => {
  const release = await holdScripts(page);
  await page.goto(PRESENT + toFragment({ figure: 'roofline' }), { waitUntil: 'commit' });
  await expect(heading(page)).toBeVisible();
  await page.keyboard.press('PageDown');
  release();
  await expect(page.getByText(/One decode step for 8\srequests/)).toBeVisible();
});

test('each option on the worksheet has a line of its own', async ({ page }) => {
  await page.goto('/teach/worksheet/');
  const options = page.locator('section', { hasText: /^\s*8\./ }).getByRole('listitem');
  const tops = await options.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().top));
  expect(tops.length).toBeGreaterThan(2);
  expect(new Set(tops).size).toBe(tops.length);
});

test('the worksheet and its key give each estimate’s own tolerance', async ({ page }) => {
  for (const sheet of ['worksheet', 'key']) {
    await page.goto(`/teach/${sheet}/`);
    await expect(page.locator('section', { hasText: 'How many fit?' })).toContainText('exactly');
    await expect(page.locator('section', { hasText: 'Queue or inference?' })).toContainText('within 3%');
  }
});
