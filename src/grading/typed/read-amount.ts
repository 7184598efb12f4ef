import { InputError } from '#text/input-error.ts';
import { isPlain, sameKind, type UnitId, UNITS } from '../units.ts';
import { askIfUnclear } from './ask-if-unclear.ts';
import { parseQuantity } from './parse-quantity.ts';
import type { Term } from './term.ts';
import { isNumber, isWord, tokenize } from './tokenize.ts';
import { scaleNamed } from './unit-words.ts';

/** No price for a million tokens is this low, and no price for one token is this high. */
const DEAREST_TOKEN_DOLLARS = 0.001;

/** `(1,500 − 900) ÷ 10 ms` means `((1,500 − 900) ÷ 10) ms`, where `2 ÷ 812 ms` means what it says. */
function withClosingUnitOutside(tokens: string[]): string[] {
  const end = tokens.findLastIndex((token) => isNumber(token) || token === ')' || scaleNamed(token)) + 1;
  const [sum, unit] = [tokens.slice(0, end), tokens.slice(end)];
  const isBare = sum.every((token) => !isWord(token) || scaleNamed(token));
  return isBare && unit.length > 0 ? ['(', ...sum, ')', ...unit] : tokens;
}

function termIn(tokens: string[], asked: UnitId): Term {
  const asWritten = parseQuantity(tokens, asked);
  if (tokens.includes('%')) return asWritten;
  const regrouped = parseQuantity(withClosingUnitOutside(tokens), asked);
  return sameKind(regrouped, UNITS[asked]) ? regrouped : asWritten;
}

function percentIn(term: Term, tokens: string[]): number {
  // In `400 ÷ 1,300 %` the sign labels the result, and is no part of the divisor.
  if (tokens.at(-1) === '%' && term.unitSize === 100) {
    const sum = tokens.slice(0, -1);
    return percentIn(parseQuantity(sum, '%'), sum);
  }
  const { amount } = term;
  const isShare = tokens.some((token) => /^(%|pct)$/i.test(token)) || Math.abs(amount) < 1;
  return isShare ? 100 * amount : amount;
}

function dollarsIn({ amount }: Term, tokens: string[]): number {
  if (amount <= 0 || amount >= DEAREST_TOKEN_DOLLARS) return amount;
  if (tokens.some((token) => scaleNamed(token) || /^tok/i.test(token))) return 1e6 * amount;
  throw new InputError('Is that the price of one token? Give the price of a million.');
}

function convert(written: Term, tokens: string[], asked: UnitId): number {
  const unit = UNITS[asked];
  // `2 × 8 billion ÷ 312 TFLOP/s` counts FLOPs without naming them, and the same goes for bytes.
  const countsOneByOne = tokens.some((token) => (scaleNamed(token) ?? Number(token)) >= 1e9 || token === '^');
  const term =
    countsOneByOne && written.hasBareNumber ? { ...written, bytes: unit.bytes, flops: 0 } : written;
  if (isPlain(written) && !isPlain(unit)) {
    if (unit.time !== 0 && tokens.some((token) => /^[kmgt]i?b$|bits?$|bytes?$|flops?$/i.test(token)))
      throw new InputError('The sizes cancel, and leave no time. Write a speed with its /s.');
    return written.amount;
  }
  if (sameKind(term, unit)) {
    if (asked === '%') return percentIn(term, tokens);
    return asked === 'dollars' ? dollarsIn(term, tokens) : term.amount / unit.amount;
  }
  // In `30 × 2.9 s` the bare number is a rate, and in `30/s × 2.9` it is seconds.
  const lacksSeconds = Math.abs(term.time - unit.time) === 1 && sameKind({ ...term, time: unit.time }, unit);
  if (term.hasBareNumber && lacksSeconds && asked !== 'dollars' && asked !== '%')
    return term.amount / unit.amount;
  throw new InputError(
    `Those units do not convert to ${asked}. In a sum, give every number its unit, or none.`,
  );
}

/** The one amount that a text means, in the unit asked for. Throws an InputError if it has no meaning, or two. */
export function readAmount(text: string, asked: UnitId): number {
  const tokens = tokenize(text, asked);
  askIfUnclear(tokens, asked);
  const amount = convert(termIn(tokens, asked), tokens, asked);
  if (!Number.isFinite(amount)) throw new InputError('That does not come to a finite number.');
  return amount;
}
