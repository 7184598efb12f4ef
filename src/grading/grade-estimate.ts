import { formatDollars, formatFigure, formatNumber, withUnit } from '#text/format.ts';
import { InputError } from '#text/input-error.ts';
import type { Amount, Verdict } from './exercise.ts';
import { describeTolerance, isWithin } from './tolerance.ts';
import { readAmount } from './typed/read-amount.ts';
import { type UnitId, UNITS } from './units.ts';

export function formatAmount(amount: number, unit: UnitId): string {
  if (unit === 'dollars') return formatDollars(amount);
  if (unit === '%') return `${formatFigure(amount)}%`;
  return withUnit(formatFigure(amount), amount === 1 ? unit.replace(/^(\w{3,})s/, '$1') : unit);
}

/** Engineers write 128 KB for 131,072 bytes, so a size also passes if its kilo was 1,024. */
function inPowersOfTwo(amount: number, unit: UnitId, text: string): number {
  const prefix = /(?<![a-z])([kmg])b\b/i.exec(`${text} ${unit}`)?.[1].toLowerCase();
  return UNITS[unit].bytes === 1 && prefix && !/ib\b/i.test(text)
    ? amount * 1.024 ** (1 + 'kmg'.indexOf(prefix))
    : amount;
}

/** Throws an InputError for text that cannot be read. */
export function gradeEstimate({ unit, value, tolerance, mistakes }: Amount, text: string): Verdict {
  const amount = readAmount(text, unit);
  if (tolerance === 0 && !isWithin(amount, Math.round(amount), 0)) {
    throw new InputError(`That is ${formatNumber(amount, 4)}. Round it, up or down as the question needs.`);
  }
  if (isWithin(amount, value, tolerance))
    return { status: 'right', feedback: `It comes to ${formatAmount(value, unit)}.` };
  if (isWithin(inPowersOfTwo(amount, unit, text), value, tolerance))
    return {
      status: 'right',
      feedback: `It comes to ${formatAmount(value, unit)}. Counting in 1,024s passes too.`,
    };
  const mistake = mistakes.find((known) => isWithin(amount, known.value, tolerance));
  const isUnitSlip = [1000, 0.001].some((factor) => isWithin(amount * factor, value, tolerance));
  const miss = `That is too ${amount > value ? 'high' : 'low'}: the answer is marked ${describeTolerance({ tolerance, unit })}.`;
  return {
    status: 'wrong',
    feedback: `You gave ${formatAmount(amount, unit)}. ${mistake?.feedback ?? (isUnitSlip ? `That is out by a factor of 1,000: check that it is in ${unit}.` : miss)}`,
  };
}
