import { join } from 'node:path';
import { generateSW } from 'workbox-build';

/**
 * Answers for an address that is not in the saved copy. It is copied into the service worker as text,
 * so it can use nothing else from this file.
 */
async function openUnsavedPage({ request, url }) {
  const saved = (address) => caches.match(address, { ignoreSearch: true });
  if (await saved(`${url.origin}${url.pathname}/index.html`)) {
    return Response.redirect(`${url.origin}${url.pathname}/${url.search}`);
  }
  return fetch(request).catch(async () => {
    const { body } = await saved(`${self.registration.scope}404.html`);
    return new Response(body, { status: 404, headers: { 'Content-Type': 'text/html; charset=utf-8' } });
  });
}

export async function writeServiceWorker(siteFolder) {
  const { warnings } = await generateSW({
    globDirectory: siteFolder,
    globPatterns: ['**/*'],
    globIgnores: ['preview.png', 'update-when-alone.js', '**/*.{ttf,woff}', '**/*-{cyrillic,vietnamese}-*'],
    swDest: join(siteFolder, 'sw.js'),
    importScripts: ['update-when-alone.js'],
    ignoreURLParametersMatching: [/./],
    dontCacheBustURLsMatching: /^_astro\//,
    runtimeCaching: [{ urlPattern: ({ request }) => request.mode === 'navigate', handler: openUnsavedPage }],
    clientsClaim: true,
    inlineWorkboxRuntime: true,
    sourcemap: false,
  });
  // A warning means that a file was left out, and would be missing offline.
  if (warnings.length > 0) throw new Error(warnings.join('\n'));
}
