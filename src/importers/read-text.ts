import { InputError } from '#text/input-error.ts';

export const MAX_BYTES = 200e6;

export async function readText(file: Blob): Promise<string> {
  if (file.size > MAX_BYTES)
    throw new InputError(`The file is over ${MAX_BYTES / 1e6} MB. Cut it to its busiest hours.`);
  const text = await file.text();
  if (!/\S/.test(text)) throw new InputError('The file is empty.');
  if (text.slice(0, 1000).includes('\0'))
    throw new InputError('The file is not UTF-8 text. Save it as UTF-8 CSV or JSON.');
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
