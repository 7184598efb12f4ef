import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { noticesFor, packageFolderOf } from '../../scripts/licences.js';
import { folderOf } from '../support/folders.js';

const noticesIn = (part) => readFileSync(`dist/${part}/licences.txt`, 'utf8');
const namesIn = (part) => [...noticesIn(part).matchAll(/^=+\n(\S+) \d/gm)].map(([, name]) => name);

test('the site credits what its pages, worker, service worker and styles hold, and no build tool', () => {
  const fonts = ['@fontsource-variable/inter', '@fontsource-variable/source-serif-4', 'katex'];
  expect(namesIn('site')).toEqual(
    expect.arrayContaining(['react-dom', 'scheduler', 'comlink', 'papaparse', 'workbox-core', ...fonts]),
  );
  expect(namesIn('site').filter((name) => /remark|rehype|typescript|mrmime/.test(name))).toEqual([]);
  expect(noticesIn('site')).toMatch(/SIL OPEN FONT LICENSE[^]*The KaTeX fonts/);
  expect(noticesIn('site')).toContain('Copyright (c) Meta Platforms');
  expect(readFileSync('dist/site/index.html', 'utf8')).toMatch(/<footer[^]*href="\/licences\.txt"/);
});

test('the command credits its own libraries', () => {
  expect(namesIn('cli')).toEqual(expect.arrayContaining(['valibot', 'papaparse', 'mrmime']));
  expect(namesIn('cli')).not.toContain('react');
});

test('a module belongs to the innermost package that holds it', () => {
  expect(packageFolderOf('/a b/node_modules/x/node_modules/@y/z/lib/i.js?raw')).toBe(
    '/a b/node_modules/x/node_modules/@y/z',
  );
  expect(packageFolderOf('/a b/src/i.js')).toBeUndefined();
});

test('a bundled package with no licence stops the build', () => {
  expect(() => noticesFor([folderOf({ 'package.json': { name: 'bare' } })])).toThrow('bare is bundled');
});
