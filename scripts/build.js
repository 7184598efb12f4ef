// Builds the site and the command beside the last build, which is replaced only if both succeed.
import { spawnSync } from 'node:child_process';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hashOfInputs, isBuiltFrom, writeStamp } from './build-stamp.js';

const BUILDERS = {
  site: ['scripts/astro.js', 'build'],
  cli: ['node_modules/vite/bin/vite.js', 'build', '--config', 'vite.cli.config.js', '--logLevel', 'warn'],
};

/** On Windows a virus scanner holds new files for a moment, and their folder cannot be moved meanwhile. */
async function move(from, to, triesLeft = 50) {
  try {
    await rename(from, to);
  } catch (error) {
    if (triesLeft === 0 || !['EPERM', 'EBUSY'].includes(error.code)) throw error;
    await sleep(200);
    await move(from, to, triesLeft - 1);
  }
}

async function buildIn(staging, inputs) {
  for (const [part, command] of Object.entries(BUILDERS)) {
    const args = [...command, '--outDir', join(staging, part)];
    if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) return false;
  }
  for (const part of Object.keys(BUILDERS)) {
    await move(join('dist', part), join(staging, `old-${part}`)).catch((error) => {
      if (error.code !== 'ENOENT') throw error;
    });
    await move(join(staging, part), join('dist', part));
  }
  writeStamp('.', inputs);
  return true;
}

// Taken first, so that an edit made during the build counts as a change.
const inputs = hashOfInputs('.', process.env);

if (!(process.argv.includes('--if-changed') && isBuiltFrom('.', inputs))) {
  // Ctrl+C ends the builder that is running, and leaves this script to clear up.
  process.on('SIGINT', () => {});
  await mkdir('dist', { recursive: true });
  const staging = await mkdtemp(join('dist', 'building-'));
  try {
    if (!(await buildIn(staging, inputs))) process.exitCode = 1;
  } finally {
    await rm(staging, { recursive: true, force: true, maxRetries: 10 });
  }
}
