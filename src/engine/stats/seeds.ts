import { MAX_SEED } from '../limits.ts';
import type { Scenario } from '../scenario.ts';
import { type Run, simulate } from '../simulate.ts';
import { percentilesInPlace } from './percentile.ts';

/** Measures `count` runs that differ only in their seed, starting with the scenario's own. */
export function overSeeds<T>(scenario: Scenario, count: number, measure: (run: Run) => T): T[] {
  return Array.from({ length: count }, (_, i) =>
    measure(simulate({ ...scenario, seed: (scenario.seed + i) % (MAX_SEED + 1) })),
  );
}

/** Where nine runs in ten fell. It describes one run's luck, not the error of the median. */
export interface Interval {
  low: number;
  median: number;
  high: number;
}

export function intervalOf(values: number[]): Interval {
  const [low, median, high] = percentilesInPlace(new Float64Array(values), [5, 50, 95]);
  return { low, median, high };
}
