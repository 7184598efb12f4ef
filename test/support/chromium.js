import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import { chromium } from '@playwright/test';

/** Where Chromium, Chrome and Edge are installed on each platform. */
export function browserPaths(platform, env) {
  const each = (path, folders, names) =>
    folders.filter(Boolean).flatMap((folder) => names.map((name) => path.join(folder, name)));
  if (platform === 'win32') {
    return each(
      win32,
      [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA],
      [
        'Google/Chrome/Application/chrome.exe',
        'Chromium/Application/chrome.exe',
        'Microsoft/Edge/Application/msedge.exe',
      ],
    );
  }
  if (platform === 'darwin') {
    return each(
      posix,
      ['/Applications', env.HOME && `${env.HOME}/Applications`],
      ['Google Chrome', 'Chromium', 'Microsoft Edge'].map((name) => `${name}.app/Contents/MacOS/${name}`),
    );
  }
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
  return each(posix, env.PATH?.split(':') ?? [], names);
}

/** The path of a browser to test in. With none on the machine, Playwright fetches one into its own cache. */
export function findChromium() {
  const { CHROME_PATH } = process.env;
  if (CHROME_PATH && !existsSync(CHROME_PATH))
    throw new Error(`CHROME_PATH is ${CHROME_PATH}, which does not exist.`);
  const paths = [CHROME_PATH, chromium.executablePath(), ...browserPaths(process.platform, process.env)];
  const installed = () => paths.find((path) => path && existsSync(path));
  if (!installed()) {
    console.log('No Chromium, Chrome or Edge was found, so Playwright will download its own.');
    spawnSync(
      process.execPath,
      ['node_modules/@playwright/test/cli.js', 'install', '--no-shell', 'chromium'],
      { stdio: 'inherit' },
    );
  }
  if (!installed()) {
    throw new Error(
      'Install Chromium (on Debian: apt-get install chromium), Chrome or Edge, or set CHROME_PATH to one.',
    );
  }
  return installed();
}
