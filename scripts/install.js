import { spawnSync } from 'node:child_process';
import { isInstalled } from './installed.js';

const INSTALL = 'npm install --no-save --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';

if (!isInstalled('.')) {
  console.log('Installing packages…');
  // On Windows npm is a batch file, which only a shell can run.
  process.exitCode = spawnSync(INSTALL, { shell: true, stdio: 'inherit' }).status ?? 1;
}
