import { InputError, quote } from '#text/input-error.ts';
import { isPlain, seconds, type UnitId } from '../units.ts';
import { bare, plus, type Term, times, withUnitOf } from './term.ts';
import { isNumber, isWord } from './tokenize.ts';
import { scaleNamed, unitNamed } from './unit-words.ts';

// The sliver keeps ceil(0.1 × 30) at 3.
const FUNCTIONS = new Map<string, (amount: number) => number>([
  ['ceil', (amount) => Math.ceil(amount - 1e-9)],
  ['floor', (amount) => Math.floor(amount + 1e-9)],
  ['round', Math.round],
  ['sqrt', Math.sqrt],
  ['exp', Math.exp],
]);

/** By the seconds in a unit, the seconds in the one that follows it unnamed: `4 min 30`, `1 h 25`. */
const NEXT_UNIT_SECONDS: Partial<Record<number, number>> = { 3600: 60, 60: 1 };

function numberIn(text: string): number {
  const [, mark] = /^[1-9]\d{0,2}(?:(,)\d{3})+(?:\.\d*)?$/.exec(text) ??
    /^[1-9]\d{0,2}(\.)\d{3}(?:(?:\.\d{3})+(?:,\d+)?|,\d+)$/.exec(text) ?? ['', ''];
  const amount = Number(text.replaceAll(mark, '').replace(',', '.'));
  if (Number.isNaN(amount)) throw new InputError(`${quote(text)} is not a number.`);
  return amount;
}

function amountOf(term: Term, where: string): number {
  if (!isPlain(term)) throw new InputError(`Leave the units out of ${where}.`);
  return term.amount;
}

/** Works out `0,81 s`, `1 min 18`, `2 / 812 ms` or `30(0.4 + 0.5^2)`, or throws an InputError. */
export function parseQuantity(typed: string[], asked: UnitId): Term {
  const tokens = [...typed];
  const accept = (symbol: string) => tokens[0] === symbol && Boolean(tokens.shift());
  const startsValue = (word = '') => word === 'e' || FUNCTIONS.has(word.toLowerCase());
  const isUnit = (at: number) => isWord(tokens[at]) && !startsValue(tokens[at]);
  const unexpected = () =>
    new InputError(tokens.length ? `I got lost at ${quote(tokens[0])}.` : 'A number is missing.');

  function atom(): Term {
    if (isNumber(tokens[0])) return bare(numberIn(tokens.shift()!));
    if (accept('e')) return bare(Math.E);
    const apply = tokens[1] === '(' && FUNCTIONS.get(tokens[0].toLowerCase());
    if (apply) {
      const name = tokens.shift()!;
      return bare(apply(amountOf(atom(), `${name}()`)));
    }
    if (!accept('(')) throw unexpected();
    const inner = sum();
    if (accept(')')) return inner;
    throw tokens.length ? unexpected() : new InputError('A bracket is not closed.');
  }

  function power(): Term {
    const base = atom();
    if (!accept('^')) return base;
    const sign = accept('-') ? -1 : 1;
    return times(bare(1), base, sign * amountOf(power(), 'a power'));
  }

  function measure(): Term {
    if (accept('-')) return times(measure(), { ...bare(-1), hasBareNumber: false });
    let value = power();
    while (isUnit(0) || (tokens[0] === '/' && isUnit(1))) {
      const sign = accept('/') ? -1 : 1;
      const word = tokens.shift()!;
      const scale = scaleNamed(word);
      value = scale ? times(value, bare(scale), sign) : withUnitOf(value, unitNamed(word), sign);
    }
    if (value.time !== 1 || !isNumber(tokens[0])) return value;
    const [rest, nextSeconds] = [measure(), NEXT_UNIT_SECONDS[value.unitSize]];
    return plus(
      value,
      isPlain(rest) && nextSeconds ? withUnitOf(rest, seconds(nextSeconds)) : rest,
      1,
      asked,
    );
  }

  function product(): Term {
    let value = measure();
    for (let isDivisor = false; ;) {
      if (tokens[0] === '(' || startsValue(tokens[0])) {
        if (isDivisor)
          throw new InputError('Is that bracket above the line or below it? Add a × or more brackets.');
      } else if (accept('*')) isDivisor = false;
      else if (accept('/')) isDivisor = true;
      else return value;
      value = times(value, measure(), isDivisor ? -1 : 1);
    }
  }

  function sum(): Term {
    let value = product();
    for (;;) {
      if (accept('+')) value = plus(value, product(), 1, asked);
      else if (accept('-')) value = plus(value, product(), -1, asked);
      else return value;
    }
  }

  const value = sum();
  if (tokens.length > 0) throw unexpected();
  return value;
}
