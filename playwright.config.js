import { defineConfig } from '@playwright/test';
import { findChromium } from './test/support/chromium.js';

const PORT = Number(process.env.TEST_PORT ?? 4398);

export default defineConfig({
  testDir: 'test/browser',
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    serviceWorkers: 'block',
    baseURL: `http://127.0.0.1:${PORT}`,
    launchOptions: { executablePath: findChromium() },
  },
  webServer: { command: `node bin/latency-lab.js --port ${PORT}`, port: PORT },
});
