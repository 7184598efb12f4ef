import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { exercise, holdScripts, pick, press, ROUTES, test, widget } from '../support/pages.js';

const CLIFF = '/chapters/nine-am-cliff/';
const asleep = (page, id) => page.locator(`[data-widget="${id}"], [data-exercise="${id}"]`);

/** Opens the page with its scripts held back, and gives the function that lets them through. */
async function openEarly(page, route, files) {
  const release = await holdScripts(page, files);
  await page.goto(route, { waitUntil: 'commit' });
  return release;
}

test('an answer typed and sent before the scripts load is graded once', async ({ page }) => {
  const release = await openEarly(page, CLIFF);
  const card = asleep(page, 'slot-capacity');
  await card.getByRole('textbox').pressSequentially('123456');
  await page.keyboard.press('Enter');
  await press(card, 'Hint');
  await press(card, 'Hint');
  release();
  await expect(card.locator('[data-verdict="wrong"]')).toBeVisible();
  await expect(card.getByRole('textbox')).toHaveValue('123456');
  await expect(card.getByText(/^Hint \d\./)).toHaveCount(1);
  await page.goto('/progress/');
  await expect(page.getByText(/after 1\sattempt/)).toBeVisible();
});

test('typing carries on at the caret when the island wakes', async ({ page }) => {
  const release = await openEarly(page, CLIFF);
  const box = asleep(page, 'slot-capacity').getByRole('textbox');
  await box.pressSequentially('14');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('2');
  release();
  await exercise(page, 'slot-capacity');
  await page.keyboard.type('3');
  await expect(box).toHaveValue('1234');
});

test('an early move wins over what was kept, and the rest of what was kept stays', async ({ page }) => {
  await page.goto(CLIFF);
  const grid = await widget(page, 'grid');
  await grid.getByLabel('Slots', { exact: true }).fill('7');
  await grid.getByLabel('Load (QPS)').fill('3');
  await page.goto('/glossary/');

  const release = await openEarly(page, CLIFF);
  await grid.getByLabel('Slots', { exact: true }).fill('9');
  await press(grid, 'Try another minute');
  // The reader has moved on by the time the script comes.
  await page.evaluate(() => scrollTo(0, 0));
  release();
  await expect(grid).toContainText('Minute 2 of');
  await expect(grid.getByLabel('Slots', { exact: true })).toHaveAttribute('aria-valuetext', '9');
  await expect(grid.getByLabel('Load (QPS)')).toHaveAttribute('aria-valuetext', '3/s');
});

test('a served question that the reader has left is hidden, and an early Check does not answer the kept one', async ({
  page,
}) => {
  await page.goto(CLIFF);
  const card = await exercise(page, 'rescue-the-launch');
  const served = await card.locator('.asks').textContent();
  await press(card, 'New numbers');
  await expect(card.locator('.asks')).not.toHaveText(served);
  await page.goto('/glossary/');

  const release = await openEarly(page, CLIFF);
  await expect(card.locator('h3')).toBeVisible();
  await expect(card.locator('.asks')).toBeHidden();
  await expect(page.locator('#slot-capacity .asks')).toBeVisible();
  await card.locator('button.primary').dispatchEvent('click');
  release();
  await exercise(page, 'rescue-the-launch');
  await expect(card.locator('.asks')).toBeVisible();
  await expect(card.locator('.asks')).not.toHaveText(served);
  await expect(card.getByRole('button', { name: 'Check' })).toBeEnabled();
  await expect(card.locator('[data-verdict]')).toHaveCount(0);
});

test('a guess slid and locked early is the guess that is locked', async ({ page }) => {
  const release = await openEarly(page, CLIFF);
  const card = page.locator('.task', { hasText: 'Your guess' }).first();
  const id = await card.getAttribute('id');
  const opening = await card.getByRole('slider').getAttribute('aria-valuetext');
  await card.getByRole('slider').press('End');
  await press(card, 'Lock it in');
  release();
  const said = asleep(page, id).getByText(/^You said/);
  await expect(said).toBeVisible();
  await expect(said).not.toHaveText(`You said ${opening}`);
});

test('panels ticked early in a drill open, and one ticked twice does not', async ({ page }) => {
  const release = await openEarly(page, '/incidents/half-past-eight/');
  const card = asleep(page, 'half-past-eight');
  const boxes = card.getByRole('group', { name: 'Open the panels' }).locator('label');
  for (const place of [0, 1, 2, 1]) await boxes.nth(place).click();
  release();
  await expect(card.locator('[data-panel]')).toHaveCount(2);
  await expect(boxes.nth(1).getByRole('checkbox')).not.toBeChecked();
});

test('a choice made while only a lazy field’s script is late takes effect', async ({ page }) => {
  const release = await openEarly(page, '/chapters/gpu-signals/', '**/AlertField*.js');
  const asked = page.waitForRequest(/AlertField/);
  const card = asleep(page, 'build-the-alerts');
  await card.scrollIntoViewIfNeeded();
  await asked;
  const practice = await card.locator('[data-practice]').innerText();
  await card.getByLabel('Requests waiting', { exact: true }).selectOption('2');
  await card.getByLabel('GPU utilisation', { exact: true }).selectOption('0');
  release();
  await expect(card.locator('[data-practice]')).not.toHaveText(practice, { useInnerText: true });
  await expect(card.getByLabel('Requests waiting', { exact: true })).toHaveValue('2');
  await expect(card.getByLabel('GPU utilisation', { exact: true })).toHaveValue('0');
});

for (const way of ['chosen', 'dropped'])
  test(`a file ${way} early is read`, async ({ page }) => {
    const release = await openEarly(page, CLIFF);
    const replay = asleep(page, 'replay');
    const text = readFileSync('dist/site/sample-requests.csv', 'utf8');
    await replay.scrollIntoViewIfNeeded();
    if (way === 'chosen') {
      const file = { name: 'early.csv', mimeType: 'text/csv', buffer: Buffer.from(text) };
      await replay.locator('[type="file"]').setInputFiles(file);
    } else {
      await replay.locator('.drop').evaluate((zone, rows) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([rows], 'early.csv'));
        zone.dispatchEvent(new DragEvent('drop', { bubbles: true, cancelable: true, dataTransfer }));
      }, text);
    }
    release();
    await expect(replay).toContainText('early.csv');
  });

test('on a processor six times slower, choices made as each island wakes all hold', async ({ page }) => {
  test.slow();
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setCPUThrottlingRate', { rate: 6 });
  for (const threshold of ['1', '2', '3']) {
    await page.goto('/chapters/gpu-signals/', { waitUntil: 'commit' });
    const card = asleep(page, 'build-the-alerts');
    const rules = ['Requests waiting', 'Slowest clock, of its best'].map((label) =>
      card.getByLabel(label, { exact: true }),
    );
    await card.scrollIntoViewIfNeeded();
    for (const rule of rules) await rule.selectOption(threshold);
    await press(card, 'Check');
    await expect(card.locator('[data-verdict]')).toBeVisible({ timeout: 60_000 });
    for (const rule of rules) await expect(rule).toHaveValue(threshold);
    await page.goto('/glossary/');
  }
});

test('the browser’s own form restoration does not undo a later choice', async ({ page }) => {
  const route = '/chapters/reading-metrics/';
  await page.goto(route);
  await pick(await widget(page, 'dashboards'), 'Show', 'The server’s own too');
  await page.goto('/glossary/');
  await page.goto(route);
  await press(await widget(page, 'dashboards'), 'Reset');
  await page.goBack();
  await page.goBack();
  const figure = await widget(page, 'dashboards');
  await expect(figure.getByLabel('The usual dashboard')).toBeChecked();
  await expect(figure.locator('.reveal')).toHaveAttribute('data-shown', 'false');
});

// React wakes such a boundary after its island, and may throw its HTML away, with whatever was typed there.
test('no page is served with a control inside a Suspense boundary', () => {
  const boundaries = ROUTES.flatMap(
    (route) => readFileSync(`dist/site${route}index.html`, 'utf8').match(/<!--\$-->.*?<!--\/\$-->/gs) ?? [],
  );
  expect(boundaries.filter((html) => /<(input|select|textarea|button)\b/.test(html))).toEqual([]);
});

test('New numbers keeps the focus, however long its question takes', async ({ page }) => {
  await page.goto(CLIFF);
  const card = await exercise(page, 'rescue-the-launch');
  const served = await card.locator('.asks').textContent();
  const button = card.getByRole('button', { name: 'New numbers' });
  await card.evaluate((form) =>
    new MutationObserver(() => {
      if (getComputedStyle(form.querySelector('.asks')).visibility === 'hidden') window.wasHidden = true;
    }).observe(form, { attributes: true }),
  );
  await button.press('Enter');
  await expect(card.locator('.asks')).not.toHaveText(served);
  await expect(button).toBeFocused();
  expect(await page.evaluate(() => window.wasHidden)).toBeUndefined();
});
