import { InputError, quote } from '#text/input-error.ts';
import { bytes, perSecond, plain, type Quantity, sameKind, seconds } from './units.ts';

const MAX_CHARACTERS = 200;

/** How to take the things that people mean differently. */
export interface Reading {
  /** 1,000 or 1,024 bytes to the kB. */
  kilo: number;
  /** Whether 2,463 is two and a bit. */
  decimalComma: boolean;
  /** Whether a closing unit covers the whole sum (`12 + 800 ms`) or its last number (`2 / 812 ms`). */
  unitCoversAll: boolean;
}

const WORDS: [RegExp, Quantity][] = [
  [/^(ms|msecs?|milliseconds?)$/, seconds(0.001)],
  [/^(s|secs?|seconds?)$/, seconds(1)],
  [/^(m|mins?|minutes?)$/, seconds(60)],
  [/^(h|hrs?|hours?)$/, seconds(3600)],
  [/^(qps|rps|tps)$/, perSecond(1)],
  [/^(b|bytes?)$/, bytes(1)],
  [/^(k|thousand)$/, plain(1000)],
  [/^%$/, plain(0.01)],
  [
    /^(reqs?|requests?|query|queries|toks?|tokens?|slots?|connections?|open|gpus?|replicas?|users?|seqs?|sequences?|dollars?|usd|times)$/,
    plain(1),
  ],
];

function unitNamed(word: string, { kilo }: Reading): Quantity {
  if (/^[kmgt]i?b$/.test(word)) return bytes(kilo ** ('kmgt'.indexOf(word[0]) + 1));
  const unit = WORDS.find(([pattern]) => pattern.test(word))?.[1];
  if (!unit) throw new InputError(`${quote(word)} is not a unit I know.`);
  return unit;
}

function numberIn(text: string, { decimalComma }: Reading): number {
  const isGrouped = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text) && !(decimalComma && /^\d+,\d+$/.test(text));
  const amount = Number(isGrouped ? text.replaceAll(',', '') : text.replace(',', '.'));
  if (Number.isNaN(amount)) throw new InputError(`${quote(text)} is not a number.`);
  return amount;
}

const multiply = (a: Quantity, b: Quantity, power = 1): Quantity => ({
  amount: a.amount * b.amount ** power,
  time: a.time + b.time * power,
  bytes: a.bytes + b.bytes * power,
});

function add(a: Quantity, b: Quantity, sign = 1): Quantity {
  if (!sameKind(a, b)) throw new InputError('Give a unit for every term of the sum, or for none.');
  return { ...a, amount: a.amount + sign * b.amount };
}

const tokenize = (text: string): string[] =>
  text
    .toLowerCase()
    // Working may be shown; what follows it is the answer.
    .replace(/^.*[=≈](?=.*\d)|=\s*$/, '')
    .replace(/^\s*(about|roughly|[~≈=])|\.\s*$|\$|[x×]\s*$/g, '')
    .replace(/(?<=\d)\s(?=\d{3}(?!\d))/g, '')
    .replace(/[×·]|(?<![a-z])x(?![a-z])/g, '*')
    .replace(/÷|\bper\b|\ba\b/g, '/')
    .replaceAll('−', '-')
    .match(/[\d.,]+(e[+-]?\d+)?|[a-z]+|\S/g) ?? [];

/** Reads `812`, `0,81 s`, `1 min 18 s`, `2 / 812 ms` or `(6 - 2.46) * 60`, or throws an InputError. */
export function parseQuantity(text: string, reading: Reading): Quantity {
  if (text.length > MAX_CHARACTERS) throw new InputError(`Keep it under ${MAX_CHARACTERS} characters.`);
  const tokens = tokenize(text);
  const isNumber = (at = 0) => /^[\d.,]/.test(tokens[at] ?? '');
  const isWord = (at = 0) => /^[a-z%]/.test(tokens[at] ?? '');
  const accept = (symbol: string) => tokens[0] === symbol && Boolean(tokens.shift());
  const unexpected = () =>
    new InputError(tokens.length ? `I got lost at ${quote(tokens[0])}.` : 'A number is missing.');

  function atom(): Quantity {
    if (isNumber()) return plain(numberIn(tokens.shift()!, reading));
    if (!accept('(')) throw unexpected();
    const inner = sum();
    if (!accept(')')) throw new InputError('A bracket is not closed.');
    return inner;
  }

  function measure(): Quantity {
    if (accept('-')) return multiply(measure(), plain(-1));
    let value = atom();
    while (isWord() || (tokens[0] === '/' && isWord(1))) {
      const power = accept('/') ? -1 : 1;
      value = multiply(value, unitNamed(tokens.shift()!, reading), power);
    }
    return value.time === 1 && isNumber() ? add(value, measure()) : value;
  }

  function product(): Quantity {
    let value = measure();
    for (;;) {
      if (accept('*')) value = multiply(value, measure());
      else if (accept('/')) value = multiply(value, measure(), -1);
      else return value;
    }
  }

  function sum(): Quantity {
    let value = product();
    for (;;) {
      if (accept('+')) value = add(value, product());
      else if (accept('-')) value = add(value, product(), -1);
      else return value;
    }
  }

  const firstWord = tokens.findIndex((_, at) => isWord(at) || (tokens[at] === '/' && isWord(at + 1)));
  const unitCloses =
    firstWord > 0 && tokens.slice(firstWord).every((token) => /^[a-z/]+$/.test(token) && token !== 'k');
  if (unitCloses && reading.unitCoversAll) {
    tokens.splice(firstWord, 0, ')');
    tokens.unshift('(');
  }

  const value = sum();
  if (tokens.length > 0) throw unexpected();
  if (!Number.isFinite(value.amount)) throw new InputError('That does not come to a finite number.');
  return value;
}
