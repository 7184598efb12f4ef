// Astro needs a newer Node than many machines have. npm puts node_modules/.bin first on every
// script's PATH, so a Node linked there serves the build without touching the system's.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';

const wantedMajor = Number(readFileSync('.nvmrc', 'utf8'));

if (parseInt(process.versions.node) < wantedMajor) {
  const prefix = resolve('node_modules/.node');
  if (!existsSync(`${prefix}/bin/node`)) {
    const create = ['create', '-yq', '-p', prefix, '--override-channels', '-c', 'conda-forge'];
    const { status } = spawnSync('micromamba', [...create, `nodejs=${wantedMajor}`], { stdio: 'inherit' });
    if (status !== 0) {
      console.error(
        `Building Latency Lab needs Node ${wantedMajor} (this is ${process.version}): install it, or micromamba, and try again.`,
      );
      process.exit(1);
    }
  }
  rmSync('node_modules/.bin/node', { force: true });
  symlinkSync('../.node/bin/node', 'node_modules/.bin/node');
}
