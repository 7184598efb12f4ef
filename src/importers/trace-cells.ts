import { MAX_TOKENS_PER_REQUEST } from '#engine/limits.ts';
import { formatNumber } from '#text/format.ts';
import { InputError, quote } from '#text/input-error.ts';

/** How logs write the length of an answer that never came. */
const ABSENT = /^(|-|null|none|nan|n\/?a|\\N)$/i;

/** 0 where the log has none, and NaN for anything but a whole number. */
export function wholeNumberIn(cell: string): number {
  const plain = Number(cell);
  // "1.000" is a thousand, so only what has no mark in it takes the short cut.
  if (Number.isInteger(plain) && !cell.includes('.')) return plain;
  const text = cell.trim();
  if (ABSENT.test(text)) return 0;
  const isGrouped = /^[1-9]\d{0,2}([,.'’\s]\d{3})+$/.test(text);
  const number = Number(isGrouped ? text.replace(/\D/g, '') : text.replace(',', '.'));
  return Number.isInteger(number) ? number : NaN;
}

export function tokensIn(cell: string | undefined, column: string, line: number): number {
  if (cell === undefined)
    throw new InputError(`Line ${line} ends before its ${quote(column)}. The file may have been cut short.`);
  const tokens = wholeNumberIn(cell);
  if (tokens >= 0 && tokens <= MAX_TOKENS_PER_REQUEST) return tokens;
  const text = cell.trim();
  // It may be the prompt itself, which no message repeats.
  const found = /\p{L}\s+\p{L}|\p{L}{12}/u.test(text) ? 'text' : quote(text);
  throw new InputError(
    `Line ${line}: ${quote(column)} must be a whole number of tokens, up to ${formatNumber(MAX_TOKENS_PER_REQUEST)}, not ${found}.`,
  );
}
