import { InputError } from '#text/input-error.ts';

export const MAX_BYTES = 200e6;

/** By their first bytes in hexadecimal, only so that the refusal can name the cause. */
const NOT_TEXT: [start: RegExp, refusal: string][] = [
  [/^1f8b/, 'is compressed with gzip. Unpack it first, for example with gunzip'],
  [/^28b52ffd/, 'is compressed with zstd. Unpack it first, for example with unzstd'],
  // A workbook is a zip whose first entries are named [Content_Types].xml, docProps/, _rels/ or xl/.
  [
    /^504b0304.*(5b436f6e74656e745f5479706573|646f6350726f70732f|5f72656c732f|786c2f)/,
    'is an Excel workbook (xlsx). Save its sheet as CSV UTF-8',
  ],
  [/^d0cf11e0/, 'is an Excel workbook (xls). Save its sheet as CSV UTF-8'],
  [/^504b0304/, 'is a zip archive. Unpack it, and give the file inside'],
  [/^50415231/, 'is in Parquet format. Export it as CSV, for example with pandas or DuckDB'],
  [
    /^(fffe|feff|((?!00)..00){4}|(00(?!00)..){4})/,
    'is UTF-16, as Windows PowerShell’s > writes, and not UTF-8. Save it as UTF-8, for example with Out-File -Encoding utf8',
  ],
  [/^(..)*00/, 'is not UTF-8 text. Save it as UTF-8 CSV or JSON'],
];

/** `name` opens each message. */
export async function readText(file: Blob, name = 'The file'): Promise<string> {
  if (file.size > MAX_BYTES)
    throw new InputError(`${name} is over ${MAX_BYTES / 1e6} MB. Cut it to its busiest hours.`);
  const bytes = new Uint8Array(await file.slice(0, 1000).arrayBuffer());
  const start = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  const [, refusal] = NOT_TEXT.find(([pattern]) => pattern.test(start)) ?? [];
  if (refusal) throw new InputError(`${name} ${refusal}.`);
  const text = await file.text();
  if (!/\S/.test(text)) throw new InputError(`${name} is empty.`);
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
