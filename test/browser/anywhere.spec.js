// The course away from a good connection, the root of a host, a healthy worker, or scripts.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { test as plainTest, expect } from '@playwright/test';
import sirv from 'sirv';
import { exercise, press, ROUTES, test, widget } from '../support/pages.js';

/** A plain static host, as a team would use. */
async function host(folder) {
  const server = createServer(sirv(folder, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, stop };
}

const savedForOffline = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

async function moveTheGrid(page, slots, verdict) {
  const grid = await widget(page, 'grid');
  await grid.getByLabel('Slots', { exact: true }).fill(slots);
  await expect(grid.locator('[data-gauge="p99"]').getByRole('img', { name: verdict })).toBeVisible();
}

async function searchRunAndBeGraded(page) {
  await page.getByRole('link', { name: 'Search' }).click();
  await page.getByRole('searchbox').fill('<b>zzyzx</b>');
  await expect(page.getByRole('status')).toContainText('for “<b>zzyzx</b>”');
  await page.getByRole('searchbox').fill('cliff');
  await page
    .getByRole('link', { name: /^The 9.a\.m\. cliff/ })
    .first()
    .click();
  await moveTheGrid(page, '8', 'met');

  const card = await exercise(page, 'slot-capacity');
  const [, slots, ms] = /(\d+) slots.*?([\d,]+)\sms/.exec(await card.innerText());
  await card.getByRole('textbox').fill(`${slots} / ${ms} ms`);
  await press(card, 'Check');
  await expect(card.locator('[data-verdict="right"]')).toBeVisible();
}

plainTest.describe('with its service worker', () => {
  plainTest.use({ serviceWorkers: 'allow' });

  plainTest('after the home page, everything works with the host gone', async ({ page }) => {
    const { origin, stop } = await host('dist/site');
    await page.goto(origin);
    await savedForOffline(page);
    stop();
    const failed = [];
    page.on(
      'requestfailed',
      (request) => /REFUSED|FAILED/.test(request.failure().errorText) && failed.push(request.url()),
    );
    await searchRunAndBeGraded(page);
    expect(failed).toEqual([]);
  });

  plainTest('the page says when it is saved, and then mistyped addresses work offline', async ({ page }) => {
    const { origin, stop } = await host('dist/site');
    await page.goto(origin);
    await expect(page.getByRole('contentinfo')).toContainText('saved, and works offline', {
      timeout: 90_000,
    });
    stop();
    await page.goto(`${origin}/glossary?from=here#ttft`);
    await expect(page).toHaveURL(`${origin}/glossary/?from=here#ttft`);
    await expect(page.locator(':target')).toContainText('TTFT');
    expect((await page.goto(`${origin}/chapters/kv/`)).status()).toBe(404);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('There is no page here');
  });

  plainTest('a new edition waits until no other tab needs the old one', async ({ page, context }, info) => {
    const folder = info.outputPath('site');
    cpSync('dist/site', folder, { recursive: true });
    const { origin, stop } = await host(folder);
    await page.goto(origin);
    await savedForOffline(page);
    await expect(page.getByText('A new edition')).toBeHidden();
    const other = await context.newPage();
    await other.goto(`${origin}/glossary/`);

    appendFileSync(`${folder}/sw.js`, '\n// changed');
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await press(page, 'Reload with it');
    await expect(page.getByText('other tabs first')).toBeVisible();
    await other.close();
    await Promise.all([page.waitForEvent('load'), press(page, 'Reload with it')]);
    expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).waiting)).toBeNull();
    stop();
  });

  plainTest('built for a sub-path, it asks for nothing outside it', async ({ page }) => {
    const root = 'dist/sub-path';
    execFileSync(
      process.execPath,
      ['scripts/astro.js', 'build', '--silent', '--outDir', `${root}/team/lab`],
      {
        env: { ...process.env, BASE_PATH: 'team/lab' },
      },
    );
    const { origin, stop } = await host(root);
    const strays = [];
    page.on(
      'response',
      (reply) => (reply.ok() && reply.url().includes('/team/lab/')) || strays.push(reply.url()),
    );
    try {
      await page.goto(`${origin}/team/lab/`);
      await savedForOffline(page);
      await searchRunAndBeGraded(page);
      expect(strays).toEqual([]);
    } finally {
      stop();
      rmSync(root, { recursive: true });
    }
  });
});

plainTest('a wrong address offers the chapters and a search', async ({ page }) => {
  expect((await page.goto('/chapters/kv/')).status()).toBe(404);
  await expect(page.getByRole('listitem')).toHaveCount(9);
  await page.getByRole('searchbox').fill('preemption');
  await page.keyboard.press('Enter');
  await expect(page.locator('mark').first()).toContainText(/preempt/i);
});

test('a figure recovers when its worker is killed, idle or busy', async ({ page }) => {
  await page.goto('/chapters/nine-am-cliff/');
  await moveTheGrid(page, '8', 'met');
  await expect(page.locator('html[data-simulating]')).toHaveCount(0);
  const [idle] = page.workers();
  await Promise.all([idle.waitForEvent('close'), idle.evaluate(() => void setTimeout(close))]);
  await moveTheGrid(page, '2', 'missed');

  // This one dies on being asked, with the call unanswered.
  await expect(page.locator('html[data-simulating]')).toHaveCount(0);
  await page.workers()[0].evaluate(() => void (self.postMessage = () => close()));
  await moveTheGrid(page, '8', 'met');
  await expect(page.getByRole('alert').filter({ hasText: 'stopped' })).toHaveCount(0);
});

test.describe('with scripts off', () => {
  test.use({ javaScriptEnabled: false });
  for (const route of ROUTES.filter((each) => each.startsWith('/chapters/'))) {
    test(`${route} reads and prints, figures and all`, async ({ page }) => {
      await page.goto(route);
      for (const media of ['screen', 'print']) {
        await page.emulateMedia({ media });
        const figures = await page.locator('[data-widget]').all();
        expect(figures.length).toBeGreaterThan(1);
        for (const figure of figures) {
          expect((await figure.boundingBox()).height).toBeGreaterThan(120);
          expect(await figure.innerText()).not.toMatch(/NaN|undefined/);
        }
      }
    });
  }
});
