import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import * as pagefind from 'pagefind';
import { brokenLinks } from './check-links.js';
import { collectPackages, NOTICES_FILE, noticesFor } from './licences.js';
import { writeServiceWorker } from './service-worker.js';

/** Answer keys and drills' debriefs must not turn up in a search. */
const UNSEARCHED = ['teach/*/*', 'incidents/*/*', 'search/*', 'assignment/*'];

async function writeSearchIndex(siteFolder) {
  const { index } = await pagefind.createIndex({
    rootSelector: 'main',
    excludeSelectors: ['astro-island', '.katex', '[popover]', '.turn'],
  });
  for (const sourcePath of globSync('**/index.html', { cwd: siteFolder, exclude: UNSEARCHED })) {
    await index.addHTMLFile({ sourcePath, content: readFileSync(join(siteFolder, sourcePath), 'utf8') });
  }
  const { errors } = await index.writeFiles({ outputPath: join(siteFolder, 'pagefind') });
  await pagefind.close();
  if (errors.length > 0) throw new Error(errors.join('\n'));
}

/** For `latency-lab` to serve, since it may be serving a room. */
function writeCompressedCopies(siteFolder) {
  for (const file of globSync('**/*.{html,js,css}', { cwd: siteFolder })) {
    writeFileSync(join(siteFolder, `${file}.gz`), gzipSync(readFileSync(join(siteFolder, file))));
  }
}

/** These write code into the site themselves: loaders for islands and chunks, and the service worker. */
const CODE_WRITERS = [
  ...['astro', 'vite', 'rolldown'],
  ...['core', 'precaching', 'routing', 'strategies'].map((part) => `workbox-${part}`),
];

/** The steps that need the whole built site. */
export function finishSite() {
  const packages = new Set(CODE_WRITERS.map((name) => `node_modules/${name}`));
  const plugins = () => [collectPackages(packages)];
  return {
    name: 'finish-site',
    hooks: {
      'astro:config:setup': ({ updateConfig }) =>
        void updateConfig({ vite: { plugins: plugins(), worker: { plugins } } }),
      async 'astro:build:done'({ dir }) {
        const siteFolder = fileURLToPath(dir);
        writeFileSync(join(siteFolder, NOTICES_FILE), noticesFor(packages));
        const problems = brokenLinks(siteFolder, '{content,src}/**/*.*');
        if (problems.length > 0) throw new Error(problems.join('\n'));
        await writeSearchIndex(siteFolder);
        await writeServiceWorker(siteFolder);
        writeCompressedCopies(siteFolder);
      },
    },
  };
}
