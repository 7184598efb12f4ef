import { readFileSync } from 'node:fs';
import { inspect } from '#importers/inspect.ts';
import { readFile } from '#importers/read-file.ts';

/** Text and bytes as they are, and anything else as JSON. */
export const fileOf = (content, name = 'file') =>
  new File(
    [typeof content === 'string' || content.buffer ? content : JSON.stringify(content, null, 1)],
    name,
  );

export const read = (content, options?) => readFile(fileOf(content), options);
export const lines = (...records) => records.map((each) => JSON.stringify(each)).join('\n');
export const input = (name) => readFileSync(`test/fixtures/inputs/${name}`, 'utf8');

/** With `words`: its notes as one text, with ordinary spaces. */
export async function inspected(content, options?) {
  const inspection = inspect(await read(content, options));
  return { ...inspection, words: inspection.notes.join(' ').replaceAll('\u00a0', ' ') };
}
