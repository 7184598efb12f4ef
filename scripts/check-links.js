import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { base } from './base-path.js';

const read = (path) => readFileSync(path, 'utf8');

/** What is wrong with each link inside the built site, and which source files hold it. */
export function brokenLinks(siteFolder, sourcePatterns) {
  const problems = new Map();
  for (const page of globSync('**/*.html', { cwd: siteFolder })) {
    for (const [, link] of read(join(siteFolder, page)).matchAll(/<a\b[^>]*?\shref="([/#][^"]*)"/g)) {
      const [path, id] = link.split('#');
      const file = path
        ? path
            .replace(/\?.*/, '')
            .slice(base.length)
            .replace(/(^|\/)$/, '$1index.html')
        : page;
      const target = join(siteFolder, file);
      const written = link.replace(base, '/');
      if (!statSync(target, { throwIfNoEntry: false })?.isFile()) {
        problems.set(written, [page, 'no such page. Use a route that exists, ending in "/"']);
      } else if (id && !id.includes('=') && !read(target).includes(`id="${id}"`)) {
        problems.set(written, [
          page,
          `nothing there has the id "${id}". Use a heading's id, or drop the "#" part`,
        ]);
      }
    }
  }
  return [...problems].map(([link, [page, fix]]) => {
    const sources = globSync(sourcePatterns).filter((source) => read(source).includes(link));
    return `${sources.join(', ') || page} links to ${link}: ${fix}.`;
  });
}
