import { createReadStream } from 'node:fs';
import { MAX_BYTES } from '#importers/read-text.ts';
import { InputError } from '#text/input-error.ts';

export const nameOfInput = (path: string): string => (path === '-' ? 'standard input' : path);

/** A file, or standard input for `-`. */
export async function readInput(path: string): Promise<Blob> {
  const chunks: Buffer<ArrayBuffer>[] = [];
  let bytes = 0;
  try {
    for await (const chunk of path === '-'
      ? process.stdin
      : createReadStream(path, { highWaterMark: 1 << 20 })) {
      if ((bytes += chunk.length) > MAX_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw new InputError(`cannot read ${path} (${(error as NodeJS.ErrnoException).code}): check the path`);
  }
  if (bytes > MAX_BYTES)
    throw new InputError(`${nameOfInput(path)} is over the limit of ${MAX_BYTES / 1e6} MB: split it`);
  return new Blob(chunks);
}
