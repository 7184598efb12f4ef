// These look only at the text and the question's unit. They never see the key, so asking gives nothing away.
import { InputError, quote } from '#text/input-error.ts';
import { type UnitId, UNITS } from '../units.ts';
import { isNumber, isWord } from './tokenize.ts';

/** Units in which answers run to thousands, and seldom to three decimals. */
const SMALL_UNITS = /^(ms|msecs?|milliseconds?|(t|toks?|tokens?)(\/\w+)?|tps|reqs?|requests?)$/i;
/** Units in which it is the other way round. */
const LARGE_UNITS =
  /^(s|secs?|seconds?|mins?|minutes?|h|hours?|gi?b|(reqs?|requests?)\/s\w*|qps|rps|dollars?|replicas?|times|%)$/i;

function unitAfter(tokens: string[], at: number): string {
  const end = tokens.findIndex(
    (token, i) => i > at && !isWord(token) && !(token === '/' && isWord(tokens[i + 1])),
  );
  return tokens.slice(at + 1, end < 0 ? undefined : end).join('');
}

/** 1,300 and 1.300 are each a thousand times the other, in one country or another. */
function isUnclearNumber(number: string, unit: string, asked: UnitId, hasDecimalComma: boolean): boolean {
  const [, whole, mark] = /^([1-9]\d{0,2})([.,])\d{3}$/.exec(number) ?? [];
  // Decimals have no need of a closing zero.
  const isRound = number.endsWith('0');
  if (mark === '.')
    return /^(b|bytes?)$/i.test(unit) || (SMALL_UNITS.test(unit) && (isRound || whole.length === 1));
  if (mark !== ',') return false;
  if (hasDecimalComma) return true;
  return LARGE_UNITS.test(unit) && !(isRound && asked === 's' && /^s/i.test(unit));
}

function askAboutNumbers(tokens: string[], asked: UnitId): void {
  const numbers = tokens.filter((token) => isNumber(token));
  const hasDecimalComma = numbers.some((number) => /^(\d+,(\d{1,2}|\d{4,})|0,\d+)$/.test(number));
  tokens.forEach((token, at) => {
    const written = unitAfter(tokens, at);
    const unit = numbers.length === 1 && /^(\/s\w*)?$/.test(written) ? asked : written;
    if (!isUnclearNumber(token, unit, asked, hasDecimalComma)) return;
    const decimal = token.replace(',', '.');
    throw new InputError(
      `The ${token.includes(',') ? 'comma' : 'point'} in ${quote(token)} could mark thousands or decimals. ` +
        `Write ${token.replace(/[.,]/, '')} or ${decimal.endsWith('0') ? Number(decimal) : `${decimal}0`}, whichever you mean.`,
    );
  });
}

/** A factor of 8 or 1,000 beside the units that it converts may be a conversion that the parser would repeat. */
function mayConvertTwice(text: string, asked: UnitId): boolean {
  const hasFactor = (factor: string) => new RegExp(`(^|[*/(] )${factor}($| [*/)])`).test(text);
  if (/\b([KMGT]b|[kmgtKMGT]bps|\w*bits?)\b/.test(text) && hasFactor('8')) return true;
  if (UNITS[asked].time === -1) return /\bms\b/.test(text) && hasFactor('1,?000');
  if (asked === 's') return /\bms\b.* \/ 1,?000$/.test(text);
  return asked === 'ms' && /\bs\b|ps\b/i.test(text) && /^1,?000 \*|\* 1,?000$/.test(text);
}

/** Throws a question for text that two people could mean differently. */
export function askIfUnclear(tokens: string[], asked: UnitId): void {
  const text = tokens.join(' ');
  const [, low, high] = /^([\d.,]+) - ([\d.,]+)[a-z%/ ]*$/i.exec(text) ?? [];
  const sizeOf = (number = '') => parseFloat(number.replace(/,(?=\d{3})/g, '').replace(',', '.'));
  if (sizeOf(low) <= sizeOf(high) && !/^1 - .*%$/.test(text))
    throw new InputError('Give one number, not a range.');
  if (/\b(or|to|and)\b|[±<>≤≥]|\+ \/ -/i.test(text))
    throw new InputError('Give one number, not a range or a choice.');
  if (/\d : \d/.test(text))
    throw new InputError('A colon could follow hours or minutes. Write the units, as in 4 min 30 s.');
  if (/\bM\b(?! tok)/.test(text) && UNITS[asked].time !== 0)
    throw new InputError('Is that M for minutes or for million? Write the word.');
  const [, size] = /\b([kmgt]b) \/ s/.exec(text) ?? [];
  if (size) {
    const prefix = size[0].toUpperCase();
    throw new InputError(
      `Is ${size}/s in bits or bytes? Write ${prefix}b/s for bits, or ${prefix}B/s for bytes.`,
    );
  }
  if (mayConvertTwice(text, asked))
    throw new InputError('Units are converted for you. Leave out either the units or your own conversion.');
  askAboutNumbers(tokens, asked);
}
