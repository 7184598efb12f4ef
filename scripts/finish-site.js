import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { brokenLinks } from './check-links.js';
import { collectPackages, NOTICES_FILE, noticesFor } from './licences.js';
import { writeSearchIndex } from './search-index.js';
import { writeServiceWorker } from './service-worker.js';

/** For `latency-lab` to serve, since it may be serving a room. */
function writeCompressedCopies(siteFolder) {
  for (const file of globSync('**/*.{html,js,css,json,txt}', { cwd: siteFolder })) {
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
        writeSearchIndex(siteFolder);
        await writeServiceWorker(siteFolder);
        writeCompressedCopies(siteFolder);
      },
    },
  };
}
