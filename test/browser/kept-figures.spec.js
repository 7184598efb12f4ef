import { expect } from '@playwright/test';
import { press, ROUTES, test, wakeEverything, widget } from '../support/pages.js';

const CLIFF = '/chapters/nine-am-cliff/';
const figuresOf = (page) => page.locator('figure:has(.reset)');

const settingsOf = (page) =>
  figuresOf(page).evaluateAll((figures) =>
    figures.map((figure) => ({
      caption: figure.querySelector('figcaption').textContent,
      controls: [...figure.querySelectorAll('input:not([type="file"]), select')].map((field) =>
        field.type === 'radio' ? field.checked : field.value,
      ),
    })),
  );

async function moveEveryControl(figure) {
  for (const group of figure.querySelectorAll('.segmented'))
    await group.querySelector('input:not(:checked)').click();
  for (const slider of figure.querySelectorAll('[type="range"]')) {
    slider.stepDown(slider.value === slider.min ? -1 : 1);
    await slider.dispatchEvent(new Event('input', { bubbles: true }));
  }
}

for (const route of ROUTES.filter((each) => each.startsWith('/chapters/')))
  test(`the figures of ${route} survive a reload, and reset`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.goto(route);
    await wakeEverything(page);
    const opening = await settingsOf(page);
    for (const figure of await figuresOf(page).all()) {
      // No figure is moved by another, even one of the same view.
      await expect(figure.locator('.reset')).toBeDisabled();
      await figure.evaluate(moveEveryControl);
    }
    await wakeEverything(page);
    const moved = await settingsOf(page);
    expect(moved).not.toEqual(opening);

    await page.reload();
    await wakeEverything(page);
    await expect.poll(() => settingsOf(page)).toEqual(moved);
    await page.locator('.reset').evaluateAll((buttons) => buttons.forEach((button) => button.click()));
    await expect.poll(() => settingsOf(page)).toEqual(opening);
  });

test('a figure survives Back, and another tab has its own', async ({ page, context }) => {
  const slotsIn = async (tab) => (await widget(tab, 'grid')).getByLabel('Slots', { exact: true });
  await page.goto(CLIFF);
  await (await slotsIn(page)).fill('7');
  const other = await context.newPage();
  await other.goto(CLIFF);
  await expect(await slotsIn(other)).toHaveValue('2');
  await page.getByRole('link', { name: 'Glossary' }).click();
  await page.waitForURL(/glossary/);
  await page.goBack();
  await expect(await slotsIn(page)).toHaveAttribute('aria-valuetext', '7');
});

for (const [damage, spoil] of Object.entries({
  'cut short': (text) => text.slice(0, -5),
  'of another version': (text) => text.replace('"version":1', '"version":0'),
  'of the wrong shape': (text) => text.replace('"batch":', '"lost":'),
  'naming a card that is gone': (text) => text.replace(/"gpu":"\w+"/, '"gpu":"gone"'),
}))
  test(`a kept value ${damage} gives way to the opening state`, async ({ page }) => {
    await page.goto('/chapters/latency-anatomy/');
    const figure = await widget(page, 'roofline');
    const caption = await figure.locator('figcaption').innerText();
    await figure.getByRole('slider').last().press('End');
    await expect(figure.locator('figcaption')).not.toHaveText(caption);
    const [[key, text]] = await page.evaluate(() => Object.entries(sessionStorage));
    await page.evaluate((entry) => sessionStorage.setItem(...entry), [key, spoil(text)]);
    await page.reload();
    await wakeEverything(page);
    await expect(figure.getByRole('button', { name: 'Reset' })).toBeDisabled();
    await expect(figure.locator('figcaption')).toHaveText(caption);
  });

test('with storage blocked a figure still moves and resets', async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'sessionStorage', {
      get() {
        throw new DOMException('blocked', 'SecurityError');
      },
    }),
  );
  await page.goto(CLIFF);
  const grid = await widget(page, 'grid');
  await press(grid, 'Try another minute');
  await expect(grid).toContainText('Minute 2 of');
  await press(grid, 'Reset');
  await expect(grid).toContainText('Minute 1 of');
});
