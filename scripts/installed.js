import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Whether the packages under `root` are the lock file's, with the native ones that this machine needs. */
export function isInstalled(root) {
  const { '': project, ...packages } = readJson(root, 'package-lock.json').packages;
  const libc = process.report.getReport().header.glibcVersionRuntime ? 'glibc' : 'musl';
  const isNeeded = (entry) =>
    !entry.optional ||
    (entry.os?.includes(process.platform) &&
      entry.cpu?.includes(process.arch) &&
      (entry.libc?.includes(libc) ?? true));
  const isPresent = (folder, { version }) =>
    existsSync(join(root, folder, 'package.json')) &&
    readJson(root, folder, 'package.json').version === version;

  return (
    // npm writes this last, so an install that was cut short has none.
    existsSync(join(root, 'node_modules/.package-lock.json')) &&
    isDeepStrictEqual(project.devDependencies, readJson(root, 'package.json').devDependencies) &&
    Object.entries(packages).every(([folder, entry]) => !isNeeded(entry) || isPresent(folder, entry))
  );
}
