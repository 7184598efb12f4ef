// Astro needs a newer Node than many machines have. npm puts node_modules/.bin first on every
// script's PATH, so a Node linked there serves the build without touching the system's.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { BUILD_NODES, canBuild } from './node-versions.js';

function refuse(remedy) {
  console.error(`Building Latency Lab needs ${BUILD_NODES}, and this is ${process.version}. ${remedy}`);
  process.exit(1);
}

if (!canBuild(process.versions.node)) {
  if (process.platform === 'win32') refuse('Install one, and try again.');
  const prefix = resolve('node_modules/.node');
  if (!existsSync(`${prefix}/bin/node`)) {
    const create = ['create', '-yq', '-p', prefix, '--override-channels', '-c', 'conda-forge'];
    const wanted = `nodejs=${readFileSync('.nvmrc', 'utf8').trim()}`;
    const { status, error } = spawnSync('micromamba', [...create, wanted], { stdio: 'inherit' });
    if (error) refuse('Install one, or micromamba to fetch one, and try again.');
    if (status !== 0) refuse('micromamba could not fetch one: install one, and try again.');
  }
  rmSync('node_modules/.bin/node', { force: true });
  symlinkSync('../.node/bin/node', 'node_modules/.bin/node');
}
