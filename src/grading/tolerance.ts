import { formatPercent } from '#text/format.ts';

/** The tolerance as the learner is told it, unrounded. */
export const describeTolerance = (tolerance: number): string =>
  tolerance === 0 ? 'exactly, as a whole number' : `within ${formatPercent(tolerance, 4)}`;

/** The sliver on top forgives floating point at the very edge. */
export const isWithin = (amount: number, target: number, tolerance: number): boolean =>
  Math.abs(amount - target) <= (tolerance + 1e-9) * Math.abs(target);
