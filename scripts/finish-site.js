import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import * as pagefind from 'pagefind';
import { generateSW } from 'workbox-build';
import { brokenLinks } from './check-links.js';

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

async function writeServiceWorker(siteFolder) {
  const { warnings } = await generateSW({
    globDirectory: siteFolder,
    globPatterns: ['**/*'],
    globIgnores: [
      'preview.png',
      'update-when-alone.js',
      'pagefind/*{ui,highlight}*',
      '**/*.{ttf,woff}',
      '**/*-{cyrillic,vietnamese}-*',
    ],
    swDest: join(siteFolder, 'sw.js'),
    importScripts: ['update-when-alone.js'],
    ignoreURLParametersMatching: [/./],
    dontCacheBustURLsMatching: /^_astro\//,
    clientsClaim: true,
    inlineWorkboxRuntime: true,
    sourcemap: false,
  });
  // A warning means that a file was left out, and would be missing offline.
  if (warnings.length > 0) throw new Error(warnings.join('\n'));
}

/** For `latency-lab` to serve, since it may be serving a room. */
function writeCompressedCopies(siteFolder) {
  for (const file of globSync('**/*.{html,js,css}', { cwd: siteFolder })) {
    writeFileSync(join(siteFolder, `${file}.gz`), gzipSync(readFileSync(join(siteFolder, file))));
  }
}

/** The steps that need the whole built site. */
export const finishSite = () => ({
  name: 'finish-site',
  hooks: {
    async 'astro:build:done'({ dir }) {
      const siteFolder = fileURLToPath(dir);
      const problems = brokenLinks(siteFolder, '{content,src}/**/*.*');
      if (problems.length > 0) throw new Error(problems.join('\n'));
      await writeSearchIndex(siteFolder);
      await writeServiceWorker(siteFolder);
      writeCompressedCopies(siteFolder);
    },
  },
});
