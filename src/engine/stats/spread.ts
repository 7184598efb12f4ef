import { percentilesInPlace } from './percentile.ts';

export interface Spread {
  mean: number;
  p50: number;
  p95: number;
  p99: number;
  max: number;
}

/** Null when there is nothing to measure. Reorders `values`. */
export function spreadInPlace(values: Float64Array): Spread | null {
  if (values.length === 0) return null;
  let sum = 0;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    sum += values[i];
    if (values[i] > max) max = values[i];
  }
  const [p50, p95, p99] = percentilesInPlace(values, [50, 95, 99]);
  return { mean: sum / values.length, p50, p95, p99, max };
}
