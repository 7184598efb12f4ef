import { InputError, quote } from '#text/input-error.ts';
import { bytes, flops, multiply, perSecond, plain, type Quantity, seconds } from '../units.ts';

/** Words that are part of the number before them. */
const SCALES: [RegExp, number][] = [
  [/^(k|thousand)$/i, 1e3],
  [/^M$/, 1e6],
  [/^millions?$/i, 1e6],
  [/^(bn|billions?)$/i, 1e9],
  [/^trillions?$/i, 1e12],
];

const UNIT_WORDS: [RegExp, Quantity][] = [
  [/^([uμ]s|microseconds?)$/i, seconds(1e-6)],
  [/^(ms|msecs?|millis|milliseconds?)$/i, seconds(0.001)],
  [/^(s|secs?|seconds?)$/i, seconds(1)],
  [/^(m|mins?|minutes?)$/i, seconds(60)],
  [/^(h|hrs?|hours?)$/i, seconds(3600)],
  [/^days?$/i, seconds(86_400)],
  [/^(qps|rps|tps|hz)$/i, perSecond(1)],
  [/^(qpm|rpm|tpm)$/i, perSecond(1 / 60)],
  [/^(%|pct|cents?|¢)$/i, plain(0.01)],
];

/** What is counted, and words that only describe it. None changes the amount. */
const COUNTED =
  /^(r|req|request|query|queries|t|tok|token|slot|connection|gpu|card|replica|user|seq|sequence|param|parameter|layer|head|gap|step|draft|dollar|usd|time|open|good|output|each|in|flight|fit|total)s?$/i;

const PREFIXES = ['k|kilo|kibi', 'm|mega|mebi', 'g|giga|gibi', 't|tera|tebi', 'p|peta|pebi'].map(
  (names) => new RegExp(`^(${names})i?$`, 'i'),
);

/** kB, GiB, Gb, Gbps, gigabits, TFLOP and the like. */
function sizeNamed(word: string): Quantity | undefined {
  const [, prefix, base, rate] = /^(.*?)(bytes?|bits?|flops?|b)(ps)?$/i.exec(word) ?? [];
  if (!base) return undefined;
  const power = PREFIXES.findIndex((names) => names.test(prefix)) + 1;
  if (prefix && !power) return undefined;
  const size = (/i$/i.test(prefix) ? 1024 : 1000) ** power;
  // A small b is a bit, except from someone who types no capitals at all: "80 gb".
  const isBits = /^bit/i.test(base) || (base === 'b' && (Boolean(rate) || word !== word.toLowerCase()));
  const unit = /^flop/i.test(base) ? flops(size) : bytes(isBits ? size / 8 : size);
  return rate ? multiply(unit, perSecond(1)) : unit;
}

export const scaleNamed = (word = ''): number | undefined => SCALES.find(([names]) => names.test(word))?.[1];

export function unitNamed(word: string): Quantity {
  if (word === 'T')
    throw new InputError('T could be tera or tokens. Write the unit out, as in 312 TFLOP/s or 800 tokens/s.');
  if (COUNTED.test(word)) return plain(1);
  const unit = UNIT_WORDS.find(([names]) => names.test(word))?.[1] ?? sizeNamed(word);
  if (!unit) throw new InputError(`${quote(word)} is not a unit I know.`);
  return unit;
}
