import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const installed = () =>
  [
    process.env.CHROME_PATH,
    chromium.executablePath(),
    ...process.env.PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
  ].find((path) => path && existsSync(path));

/** The path of a Chromium, installing one if the machine has none. */
export function findChromium() {
  const installers = [
    ...(process.getuid?.() === 0 ? ['apt-get update -qq && apt-get install -y -qq chromium'] : []),
    'npx playwright install chromium',
  ];
  for (const command of installers) {
    if (installed()) break;
    console.log(`No Chromium found. Running: ${command}`);
    try {
      execSync(command, {
        stdio: ['ignore', 'ignore', 'inherit'],
        env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
      });
    } catch {
      console.log('That did not work.');
    }
  }
  if (!installed()) throw new Error('Install Chromium or Chrome, or set CHROME_PATH to one.');
  return installed();
}
