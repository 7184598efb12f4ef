// The notices that bundled code and fonts ask to be shipped with, read from the packages that a build used.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { normalizePath } from 'vite';

export const NOTICES_FILE = 'licences.txt';

const read = (...path) =>
  readFileSync(join(...path), 'utf8')
    .replaceAll('\r\n', '\n')
    .trim();

/** KaTeX's fonts name their licence only inside themselves. */
const KATEX_FONTS = `The KaTeX fonts are copyright (c) 2009-2010 Design Science, Inc. and (c) 2014-2018 Khan Academy,
with their names reserved, under the SIL Open Font License 1.1. Its text is above, under the other fonts.`;

/** The folder of the package that holds a module, if one does. */
export const packageFolderOf = (id) =>
  /^\0?(.*node_modules\/(@[^/]+\/)?[^./][^/]*)\//.exec(normalizePath(id))?.[1];

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(read(folder, 'package.json'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  // Vite's goes on to list the tools inside it, none of which reaches a bundle.
  const texts = files.map((file) => read(folder, file).split('\n# Licenses of bundled dependencies')[0]);
  return [`${name} ${version} (${license})`, ...texts, ...(name === 'katex' ? [KATEX_FONTS] : [])].join(
    '\n\n',
  );
}

export function noticesFor(folders) {
  const own = `Latency Lab\n\n${read('LICENSE')}\n\nIt includes parts of the packages below, each under its own licence.`;
  const others = new Set([...folders].map(noticeOf).sort());
  return `${[own, ...others].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}

/** The packages behind a bundle's assets, and behind those of its modules that `isShipped`. */
export const packagesIn = (bundle, isShipped = () => true) =>
  Object.values(bundle)
    .flatMap((file) => (file.type === 'asset' ? file.originalFileNames : file.moduleIds.filter(isShipped)))
    .flatMap((id) => packageFolderOf(id) ?? []);

/** For a bundle that is built in one pass. */
export const emitNotices = () => ({
  name: 'emit-notices',
  generateBundle(_, bundle) {
    const source = noticesFor([...packagesIn(bundle), 'node_modules/rolldown']);
    this.emitFile({ type: 'asset', fileName: NOTICES_FILE, source });
  },
});

/** For the site, which is built in several. Of the pass that renders pages, only styles and fonts are shipped. */
export const collectPackages = (folders) => ({
  name: 'collect-packages',
  generateBundle(_, bundle) {
    const rendersPages = this.environment.config.consumer === 'server';
    for (const folder of packagesIn(bundle, (id) => !rendersPages || id.endsWith('.css')))
      folders.add(folder);
  },
});
