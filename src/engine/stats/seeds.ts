import { MAX_SEED } from '../limits.ts';
import type { Scenario } from '../scenario.ts';
import { type Run, simulate } from '../simulate.ts';
import { percentilesInPlace } from './percentile.ts';

/** `count` scenarios that differ only in their seed, starting with the scenario's own. */
export const withSeeds = (scenario: Scenario, count: number): Scenario[] =>
  Array.from({ length: count }, (_, i) => ({ ...scenario, seed: (scenario.seed + i) % (MAX_SEED + 1) }));

export const overSeeds = <T>(scenario: Scenario, count: number, measure: (run: Run) => T): T[] =>
  withSeeds(scenario, count).map((each) => measure(simulate(each)));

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
