import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from '@playwright/test';
import { quantile } from 'd3-array';
import { findChromium } from '../support/chromium.js';
import { ROUTES, wakeEverything } from '../support/pages.js';
import { report } from './report.js';

const THREE_FRAMES_MS = 50;
const MOVES = 40;

/** Runs in the page: moves each control in turn, and times input to the paint after its first result. */
async function timeMoves(figure, moves) {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  let longestTaskMs = 0;
  const tasks = new PerformanceObserver((list) =>
    list.getEntries().forEach(({ duration }) => (longestTaskMs = Math.max(longestTaskMs, duration))),
  );
  tasks.observe({ type: 'longtask' });
  const isControl = ({ target }) =>
    (target.closest ? target : target.parentElement)?.closest(
      '.slider, .segmented, .choice, .playback, input',
    );
  const timesMs = [];
  for (let move = 0; move < moves; move++) {
    const inputs = [
      ...figure.querySelectorAll('.slider input, .segmented, select, input[type=checkbox]'),
    ].filter((each) => each.checkVisibility() && !each.disabled);
    if (inputs.length === 0) break;
    const input = inputs[move % inputs.length];
    const { traffic } = window;
    const { sent, received } = traffic;
    const drawn = new Promise((resolve) => {
      const observer = new MutationObserver((changes) => {
        // A change made while the worker has yet to reply is not its result.
        if (changes.every(isControl) || (traffic.sent > sent && traffic.received === received)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      });
      observer.observe(figure, { subtree: true, childList: true, attributes: true, characterData: true });
    });
    const startMs = performance.now();
    if (input.matches('.segmented')) {
      const others = input.querySelectorAll('input:not([type=radio]:checked)');
      others[move % others.length].click();
    } else if (input.type === 'checkbox') input.click();
    else if (input.matches('select')) {
      input.selectedIndex = (input.selectedIndex + 1) % input.length;
      input.dispatchEvent(new Event('change', { bubbles: true }));
    } else {
      const [min, max, step] = [Number(input.min), Number(input.max), Number(input.step || 1)];
      const stops = Math.round((max - min) / step) + 1;
      const next = (Math.round((input.value - min) / step) + 1 + ((move * 7) % (stops - 1))) % stops;
      input.valueAsNumber = min + next * step;
      input.dispatchEvent(new Event('input', { bubbles: true }));
    }
    // A move that changes nothing in the picture has no paint to time.
    const endMs = await Promise.race([drawn, pause(1000)]);
    if (endMs) timesMs.push(endMs - startMs);
    await pause(100 + (move % 5) * 3);
    // Let later frames of this answer land, so that none is taken for the next answer.
    while (document.documentElement.hasAttribute('data-simulating')) await pause(10);
  }
  tasks.disconnect();
  return { timesMs, longestTaskMs };
}

/** Runs in the page, before its scripts. */
function countWorkerTraffic() {
  const traffic = (window.traffic = { sent: 0, received: 0 });
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener('message', () => traffic.received++);
    }
    postMessage(...args) {
      traffic.sent++;
      super.postMessage(...args);
    }
  };
}

const server = spawn('node', ['bin/latency-lab.js', '--port', '0']);
const [origin] = /http:\/\/[\d.:]+/.exec(String(await once(server.stdout, 'data')));
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  console.log(
    `\nWidgets: input to first painted result in Chromium ${browser.version()}, goal ${THREE_FRAMES_MS} ms at p95`,
  );
  const page = await browser.newPage({ reducedMotion: 'reduce', viewport: { width: 1280, height: 1000 } });
  await page.addInitScript(countWorkerTraffic);
  const seen = new Set();
  for (const route of ROUTES.filter((each) => each.includes(process.env.ROUTE ?? ''))) {
    await page.goto(origin + route);
    await wakeEverything(page);
    for (const figure of await page.locator('[data-widget], [data-exercise]:has([data-practice])').all()) {
      const id = (await figure.getAttribute('data-widget')) ?? (await figure.getAttribute('data-exercise'));
      if (seen.has(id) || !seen.add(id)) continue;
      await figure.scrollIntoViewIfNeeded();
      const { timesMs, longestTaskMs } = await figure.evaluate(timeMoves, MOVES);
      if (timesMs.length === 0) continue;
      const [p50, p95] = [0.5, 0.95].map((share) => quantile(timesMs, share));
      const blocked = longestTaskMs ? `, blocked the page for ${longestTaskMs} ms` : '';
      report(
        id,
        `p50 ${p50.toFixed(0)} ms, p95 ${p95.toFixed(0)} ms over ${timesMs.length} moves${blocked}`,
        p95 <= THREE_FRAMES_MS && !blocked,
      );
    }
  }
} finally {
  await browser.close();
  server.kill();
}
