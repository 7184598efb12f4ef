import { formatPercent } from '#text/format.ts';
import type { Amount } from './exercise.ts';

/** The tolerance as the learner is told it, unrounded. */
export const describeTolerance = ({ tolerance, unit }: Pick<Amount, 'tolerance' | 'unit'>): string =>
  tolerance === 0
    ? 'exactly, as a whole number'
    : // Beside a percentage, "within 3%" could be taken for three points.
      `within ${formatPercent(tolerance, 4)}${unit === '%' ? ' of the right figure' : ''}`;

/** The sliver on top forgives floating point at the very edge. */
export const isWithin = (amount: number, target: number, tolerance: number): boolean =>
  Math.abs(amount - target) <= (tolerance + 1e-9) * Math.abs(target);
