import { quickselect } from 'd3-array';

// #region percentile
/** `p` runs from 0 to 100. `valueAt(0)` is the smallest of `count` values. */
export function percentileByRank(p: number, count: number, valueAt: (rank: number) => number): number {
  const rank = (p / 100) * (count - 1);
  const below = valueAt(Math.floor(rank));
  const above = valueAt(Math.ceil(rank));
  return below + (above - below) * (rank - Math.floor(rank));
}
// #endregion

// d3's own comparator also handles missing values, which makes it slower.
const ascending = (a: unknown, b: unknown) => (a as number) - (b as number);

/** Percentiles for rising `ps`, in linear time. Reorders `values`, which must not be empty. */
export function percentilesInPlace(values: Float64Array, ps: number[]): number[] {
  let settled = -1;
  const valueAt = (rank: number) => {
    if (rank > settled) {
      quickselect(values, rank, settled + 1, values.length - 1, ascending);
      settled = rank;
    }
    return values[rank];
  };
  return ps.map((p) => percentileByRank(p, values.length, valueAt));
}

export const percentile = (values: ArrayLike<number>, p: number): number =>
  percentilesInPlace(new Float64Array(values), [p])[0];
