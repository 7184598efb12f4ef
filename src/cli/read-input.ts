import { createReadStream } from 'node:fs';
import { InputError } from '#text/input-error.ts';

const MAX_BYTES = 200e6;

/** The text of a file, or of standard input for `-`. */
export async function readInput(path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      if ((bytes += chunk.length) > MAX_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw new InputError(`cannot read ${path} (${(error as NodeJS.ErrnoException).code}): check the path`);
  }
  if (bytes > MAX_BYTES) throw new InputError(`${path} is over the limit of ${MAX_BYTES / 1e6} MB: split it`);
  return new TextDecoder().decode(Buffer.concat(chunks));
}
