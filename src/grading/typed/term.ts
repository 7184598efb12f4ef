import { InputError } from '#text/input-error.ts';
import { isPlain, multiply, plain, type Quantity, sameKind, type UnitId, UNITS } from '../units.ts';

/** A part of a sum, with what is needed to make sense of the units that its writer left out. */
export interface Term extends Quantity {
  /** The size of the unit that it was written in: 0.001 for `800 ms`. */
  unitSize: number;
  /** Whether some number in it has no unit, as 30 has none in `30 × 2.9 s`. */
  hasBareNumber: boolean;
}

export const bare = (amount: number): Term => ({ ...plain(amount), unitSize: 1, hasBareNumber: true });

export const withUnitOf = (term: Term, unit: Quantity, power = 1): Term => ({
  ...multiply(term, unit, power),
  unitSize: term.unitSize * unit.amount ** power,
  hasBareNumber: term.hasBareNumber && isPlain(unit),
});

export const times = (a: Term, b: Term, power = 1): Term => ({
  ...multiply(a, b, power),
  unitSize: a.unitSize * b.unitSize ** power,
  hasBareNumber: a.hasBareNumber || b.hasBareNumber,
});

const isPercentage = (term: Term) => isPlain(term) && term.unitSize === 0.01;

/** In `12 + 800 ms` the closing unit serves both terms, and in `100 − 31.5%` so does the sign. */
function inUnitOf(term: Term, other: Term, asked: UnitId): Term {
  if (!isPlain(term) || term.unitSize !== 1) return term;
  if (isPercentage(other)) {
    // As in 1 − 31.5%.
    if (term.amount <= 1) return term;
    if (asked !== '%') throw new InputError('A percentage of what? Write it as a product, as in 800 × 1.1.');
  } else if (isPlain(other)) return term;
  else if (sameKind(other, UNITS[asked]) && other.unitSize !== UNITS[asked].amount) {
    throw new InputError(`Is the first term in ${asked}, or in the unit of the last? Give each its unit.`);
  }
  return withUnitOf(term, { ...other, amount: other.unitSize });
}

export function plus(first: Term, second: Term, sign: number, asked: UnitId): Term {
  const a = inUnitOf(first, second, asked);
  const b = isPercentage(a) ? inUnitOf(second, a, asked) : second;
  if (!sameKind(a, b)) throw new InputError('Those terms cannot be added. Give each its unit, or none.');
  return { ...b, amount: a.amount + sign * b.amount, hasBareNumber: a.hasBareNumber && b.hasBareNumber };
}
