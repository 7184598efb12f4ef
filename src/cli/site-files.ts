import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '#text/input-error.ts';

export interface SiteFile {
  body: Buffer;
  etag: string;
}

/** By path from the site's root, with no leading slash. */
export type SiteFiles = Map<string, SiteFile>;

function* filesUnder(folder: string, prefix = ''): Generator<[string, SiteFile]> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.')) continue;
    if (entry.isDirectory()) yield* filesUnder(path, `${prefix}${entry.name}/`);
    else {
      const body = readFileSync(path);
      yield [
        prefix + entry.name,
        { body, etag: `"${createHash('sha256').update(body).digest('base64url')}"` },
      ];
    }
  }
}

/** The whole site, a few megabytes. Once it is in memory, no rebuild can take a file from an open page. */
export function readSite(folder: string): SiteFiles {
  try {
    const before = statSync(folder).ino;
    const files = new Map(filesUnder(folder));
    // A rebuild swaps the folder, and half of each edition is no site.
    if (files.has('index.html') && statSync(folder).ino === before) return files;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
  throw new InputError(`the site in ${folder} is missing or being replaced: run npm start again`);
}
