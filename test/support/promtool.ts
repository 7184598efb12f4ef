import { spawnSync } from 'node:child_process';

/** Undefined where it is not installed. scripts/install-promtool.sh unpacks it. */
export const PROMTOOL = ['promtool', 'node_modules/.promtool/usr/bin/promtool'].find(
  (path) => !spawnSync(path, ['--version']).error,
);
