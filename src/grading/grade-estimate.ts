import { formatDollars, formatFigure, formatPercent, withUnit } from '#text/format.ts';
import { InputError } from '#text/input-error.ts';
import type { Amount, Verdict } from './exercise.ts';
import { parseQuantity, type Reading } from './parse-quantity.ts';
import { plain, sameKind, type UnitId, UNITS } from './units.ts';

function amountIn(unitId: UnitId, text: string, reading: Reading): number {
  const unit = UNITS[unitId];
  const quantity = parseQuantity(text, reading);
  if (unitId === '%' && sameKind(quantity, unit))
    return quantity.amount * (text.includes('%') || Math.abs(quantity.amount) < 1 ? 100 : 1);
  if (sameKind(quantity, unit)) return quantity.amount / unit.amount;
  if (sameKind(quantity, plain(1)))
    return quantity.amount * (unitId === 'GB' ? (reading.kilo / 1000) ** 3 : 1);
  throw new InputError(`Those units do not convert to ${unitId}.`);
}

/** The amounts that the text can fairly mean: GB and GiB both pass. */
export function amountsIn(unit: UnitId, text: string, decimalComma = false): number[] {
  const read = (unitCoversAll: boolean) =>
    [1000, 1024].map((kilo) => amountIn(unit, text, { kilo, decimalComma, unitCoversAll }));
  try {
    return read(true);
  } catch {
    return read(false);
  }
}

/** Throws an InputError for text that cannot be read. */
export function gradeEstimate({ unit, value, tolerance, mistakes }: Amount, text: string): Verdict {
  const near = (amounts: number[], target: number) =>
    amounts.some((amount) => Math.abs(amount - target) <= (tolerance + 1e-9) * Math.abs(target));
  const shown = (amount: number) =>
    unit === 'dollars' ? formatDollars(amount) : withUnit(formatFigure(amount), unit);
  const amounts = amountsIn(unit, text, false);

  if (near(amounts, value)) return { status: 'right', feedback: `It comes to ${shown(value)}.` };
  if (near(amountsIn(unit, text, true), value)) {
    throw new InputError('That comma could mark thousands or decimals. Use a point for decimals.');
  }
  const mistake = mistakes.find((known) => near(amounts, known.value));
  const miss = `It is too ${amounts[0] > value ? 'high' : 'low'} by more than ${formatPercent(tolerance)}.`;
  return { status: 'wrong', feedback: `You gave ${shown(amounts[0])}. ${mistake?.feedback ?? miss}` };
}
