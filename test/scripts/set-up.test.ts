import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { basePathOf } from '../../scripts/base-path.js';
import { isInstalled } from '../../scripts/installed.js';
import { canBuild } from '../../scripts/node-versions.js';
import { browserPaths } from '../support/chromium.js';
import { folderOf, writeFiles } from '../support/folders.js';
import { findOutsideData } from '../support/outside-data.js';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

describe('the build', () => {
  /** Stands in for Astro and Vite: copies the one source file, and fails if it says so. */
  const builder = (failsOn) => `
    const { mkdirSync, readFileSync, writeFileSync } = require('node:fs');
    const source = readFileSync('src/page.ts', 'utf8');
    mkdirSync(process.argv.at(-1));
    writeFileSync(process.argv.at(-1) + '/out', source);
    console.log('built');
    process.exitCode = source === '${failsOn}' ? 1 : 0;`;

  function project() {
    const root = folderOf({
      'package.json': {},
      'src/page.ts': 'first',
      'scripts/astro.js': builder('bad site'),
      'node_modules/vite/bin/vite.js': builder('bad command'),
    });
    const start = (settings = {}) =>
      spawnSync(process.execPath, [resolve('scripts/build.js'), '--if-changed'], {
        cwd: root,
        env: { ...process.env, BASE_PATH: '', SITE_URL: '', ...settings },
        encoding: 'utf8',
      });
    const rebuilds = (settings?) => {
      const { status, stdout, stderr } = start(settings);
      expect(status, stderr).toBe(0);
      return stdout.includes('built');
    };
    expect(rebuilds()).toBe(true);
    return { root, start, rebuilds };
  }

  test('is not repeated for a touched file, a test, a manual page or an editor’s litter', () => {
    const { root, rebuilds } = project();
    utimesSync(join(root, 'src/page.ts'), 1, 1);
    writeFiles(root, { 'test/a.test.ts': '', 'docs/a.md': '', 'README.md': '', 'src/.DS_Store': '' });
    expect(rebuilds({ BASE_PATH: '/' })).toBe(false);
  });

  test('is repeated once for each change to a source, the lock file or a setting, and for lost output', () => {
    const { root, rebuilds } = project();
    for (const path of [
      'src/page.ts',
      'src/pages/[id].astro',
      'content/a/b.mdx',
      'public/a.svg',
      'package-lock.json',
      'astro.config.mjs',
    ]) {
      writeFiles(root, { [path]: 'changed' });
      expect(rebuilds(), path).toBe(true);
    }
    for (const path of ['public/a.svg', 'dist/site/out']) {
      rmSync(join(root, path));
      expect(rebuilds(), path).toBe(true);
    }
    for (const settings of [
      { BASE_PATH: 'lab' },
      { BASE_PATH: 'lab', SITE_URL: 'https://example.com' },
      {},
    ]) {
      expect([rebuilds(settings), rebuilds(settings)]).toEqual([true, false]);
    }
  });

  test.each(['bad site', 'bad command'])(
    'leaves the last one whole after a %s, and tries again',
    (source) => {
      const { root, start } = project();
      writeFiles(root, { 'src/page.ts': source });
      expect([start().status, start().status]).toEqual([1, 1]);
      expect(readdirSync(join(root, 'dist')).sort()).toEqual(['cli', 'site', 'stamp.json']);
      for (const part of ['cli', 'site'])
        expect(readFileSync(join(root, 'dist', part, 'out'), 'utf8')).toBe('first');
    },
  );
});

describe('installing', () => {
  const devDependencies = { tool: '1.0.0' };
  const native = { version: '1.0.0', optional: true, cpu: [process.arch] };
  const installed = {
    'package.json': { devDependencies },
    'package-lock.json': {
      packages: {
        '': { devDependencies },
        'node_modules/tool': { version: '1.0.0' },
        'node_modules/for-here': { ...native, os: [process.platform] },
        'node_modules/for-elsewhere': { ...native, os: ['plan9'] },
      },
    },
    'node_modules/.package-lock.json': {},
    'node_modules/tool/package.json': { version: '1.0.0' },
    'node_modules/for-here/package.json': { version: '1.0.0' },
  };

  test('is not needed when the packages are the lock file’s', () => {
    expect(isInstalled(folderOf(installed))).toBe(true);
  });

  test.each(Object.keys(installed).filter((path) => path.startsWith('node_modules')))(
    'is needed without %s',
    (path) => {
      const root = folderOf(installed);
      rmSync(join(root, path));
      expect(isInstalled(root)).toBe(false);
    },
  );

  test.each([
    { 'node_modules/tool/package.json': { version: '0.9.0' } },
    { 'package.json': { devDependencies: { ...devDependencies, other: '1.0.0' } } },
  ])('is needed with %j', (change) => {
    expect(isInstalled(folderOf({ ...installed, ...change }))).toBe(false);
  });
});

describe('other platforms', () => {
  const { packages } = readJson('package-lock.json');

  test('Node 22 and 24 build without fetching another', () => {
    expect(['20.20.2', '22.18.0', '22.19.0', '22.22.3', '24.0.0', '26.1.0'].filter(canBuild)).toEqual([
      '22.19.0',
      '22.22.3',
      '24.0.0',
      '26.1.0',
    ]);
  });

  test('no package asks for a later Node 22 than set-up does', () => {
    const floors = Object.entries(packages).flatMap(([name, { engines }]) => {
      const minor = /^>= ?22\.(\d+)/.exec(engines?.node)?.[1];
      return minor ? [{ name, minor: Number(minor) }] : [];
    });
    expect(floors.map(({ name }) => name)).toContain('node_modules/astro');
    expect(floors.filter(({ minor }) => canBuild(`22.${minor - 1}.0`))).toEqual([]);
  });

  test('the lock file has each native package for Windows and macOS, and names no registry', () => {
    const forLinux = Object.keys(packages).filter((name) => name.endsWith('-linux-x64-gnu'));
    expect(forLinux.length).toBeGreaterThan(0);
    for (const platform of ['win32-x64-msvc', 'darwin-arm64', 'darwin-x64']) {
      expect(forLinux.filter((name) => !packages[name.replace('linux-x64-gnu', platform)])).toEqual([]);
    }
    expect(Object.keys(packages).filter((name) => packages[name].resolved)).toEqual([]);
  });

  test('every npm script is plain words joined by &&, which cmd.exe and sh read alike', () => {
    for (const command of Object.values(readJson('package.json').scripts).flatMap((line) =>
      line.split(' && '),
    )) {
      expect(command).toMatch(/^(node|npm|prettier|eslint|vitest|playwright)( [\w./:-]+)*$/);
    }
  });

  test('a sub-path is read however it is written, and one that Git Bash has rewritten is refused', () => {
    expect(['', '/', 'lab', '/team/lab/', 'lab '].map(basePathOf)).toEqual([
      '/',
      '/',
      '/lab/',
      '/team/lab/',
      '/lab/',
    ]);
    for (const bad of ['C:/Program Files/Git/lab/', '../lab', 'https://example.com/lab']) {
      expect(() => basePathOf(bad)).toThrow(`BASE_PATH is "${bad}"`);
    }
  });

  test('the tests look for Chrome and Edge where their installers put them', () => {
    const windows = { PROGRAMFILES: 'C:\\Program Files', 'PROGRAMFILES(X86)': 'C:\\Program Files (x86)' };
    expect([...browserPaths('win32', windows), ...browserPaths('darwin', {})]).toEqual(
      expect.arrayContaining([
        'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
        'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
        '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
        '/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge',
      ]),
    );
  });
});

test('an unrelated folder is not taken for the outside data, and a wrong OUTSIDE_DATA is named', () => {
  const unrelated = folderOf({ 'notes.txt': '' });
  const data = folderOf({ 'real-files/trace-summaries.json': '', 'published/serving.csv': '' });
  expect(findOutsideData(undefined, unrelated)).toBeUndefined();
  expect(findOutsideData(undefined, data)).toBe(data);
  expect(() => findOutsideData(unrelated, data)).toThrow('which has no real-files');
});
