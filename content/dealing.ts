import { range } from 'd3-array';

/** 10, 15, 20: both ends are included. */
export const steps = (from: number, to: number, step = 1): number[] => range(from, to + step / 2, step);

/** Deals again until the numbers make a fair question. */
export function dealUntil<Dealt>(deal: () => Dealt, isFair: (dealt: Dealt) => boolean): Dealt {
  for (let tries = 0; tries < 10_000; tries++) {
    const dealt = deal();
    if (isFair(dealt)) return dealt;
  }
  throw new Error('No fair question can be dealt from these numbers');
}

/** Whether a count is far enough from a whole number that rounding along the way cannot change it. */
export const isClearOfWhole = (count: number): boolean => Math.abs(count - Math.round(count)) >= 0.2;
