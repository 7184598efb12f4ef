// What the last build was made from, so that it is repeated only when it would come out differently.
import { createHash } from 'node:crypto';
import { existsSync, globSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { basePathOf } from './base-path.js';

const SOURCES = [
  '{content,public,src}/**',
  'scripts/*.js',
  '{package,package-lock,tsconfig}.json',
  '{astro.config.mjs,vite.cli.config.js,LICENSE}',
];
const STAMP = 'dist/stamp.json';

const filesIn = (root, patterns) =>
  globSync(patterns, { cwd: root })
    .filter((path) => statSync(join(root, path), { throwIfNoEntry: false })?.isFile())
    .sort();

const hash = (data) => createHash('sha256').update(data).digest('hex');

/** By content, since a checkout or a copy changes a file's time and nothing else. */
export function hashOfInputs(root, { BASE_PATH, SITE_URL }) {
  const sources = filesIn(root, SOURCES).map((path) => [path, hash(readFileSync(join(root, path)))]);
  return hash(JSON.stringify([basePathOf(BASE_PATH), SITE_URL?.trim() ?? '', sources]));
}

const stampOf = (root, inputs) =>
  JSON.stringify({ inputs, outputNames: hash(filesIn(root, 'dist/{cli,site}/**').join()) });

export const writeStamp = (root, inputs) => writeFileSync(join(root, STAMP), stampOf(root, inputs));

/** Whether dist/ was built from these inputs, and has lost no file since. */
export const isBuiltFrom = (root, inputs) =>
  existsSync(join(root, STAMP)) && readFileSync(join(root, STAMP), 'utf8') === stampOf(root, inputs);
