import FITTED from './fitted.json' with { type: 'json' };
import { FAMILIES, type Family } from './gpus.ts';

/** How near real servers come to a card's peak rates, and their fixed costs. */
export interface Efficiency {
  /** Shares of peak bandwidth. */
  weightsShare: number;
  cacheShare: number;
  /** Shares of peak arithmetic. */
  matmulShare: number;
  attentionShare: number;
  /** A share of the link between GPUs. */
  linkShare: number;
  /** Launching one layer's kernels. */
  layerUs: number;
  /** The fixed cost of one all-reduce between GPUs. */
  syncUs: number;
  /** Scheduling and sampling for one sequence. */
  sequenceUs: number;
}

export type Arithmetic = 'bf16' | 'fp8';

export interface Fit {
  family: string;
  arithmetic: string;
  efficiency: Efficiency;
}

/**
 * The same arithmetic, since a share of the fp8 peak says little about 16-bit kernels; then the nearest
 * generation, the newer on a tie. Other makers count as Hopper.
 */
export function nearestFit(family: Family, arithmetic: Arithmetic, fits: Fit[] = FITTED): Fit {
  const generation = (name: string) => FAMILIES.indexOf(name === 'other' ? 'hopper' : (name as Family));
  const distance = (fit: Fit) =>
    Math.abs(generation(fit.family) - generation(family) - 0.1) +
    (fit.arithmetic === arithmetic ? 0 : FAMILIES.length);
  return fits.reduce((nearest, fit) => (distance(fit) < distance(nearest) ? fit : nearest));
}
