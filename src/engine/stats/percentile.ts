// #region percentile
/** `p` runs from 0 to 100. `valueAt(0)` is the smallest of `count` values. */
export function percentileByRank(p: number, count: number, valueAt: (rank: number) => number): number {
  const rank = (p / 100) * (count - 1);
  const below = valueAt(Math.floor(rank));
  const above = valueAt(Math.ceil(rank));
  return below + (above - below) * (rank - Math.floor(rank));
}
// #endregion

/** Hoare's selection. d3's quickselect calls a comparator, which takes a fifth of a long run's time. */
function moveToRank(values: Float64Array, rank: number, left: number): void {
  for (let right = values.length - 1; left < right;) {
    // An uneven split, so that queues that rise and fall in a pattern do not give bad pivots.
    const pivot = values[left + Math.floor((right - left) * 0.618)];
    let low = left;
    let high = right;
    while (low <= high) {
      while (values[low] < pivot) low++;
      while (values[high] > pivot) high--;
      if (low > high) break;
      const swapped = values[low];
      values[low++] = values[high];
      values[high--] = swapped;
    }
    if (high < rank) left = low;
    if (rank < low) right = high;
  }
}

function moveLeastTo(values: Float64Array, left: number): void {
  let least = left;
  for (let i = left + 1; i < values.length; i++) if (values[i] < values[least]) least = i;
  [values[left], values[least]] = [values[least], values[left]];
}

/** Percentiles for rising `ps`, in linear time. Reorders `values`, which must not be empty. */
export function percentilesInPlace(values: Float64Array, ps: number[]): number[] {
  let settled = -1;
  const valueAt = (rank: number) => {
    if (rank > settled) {
      if (rank === settled + 1) moveLeastTo(values, rank);
      else moveToRank(values, rank, settled + 1);
      settled = rank;
    }
    return values[rank];
  };
  return ps.map((p) => percentileByRank(p, values.length, valueAt));
}

export const percentile = (values: ArrayLike<number>, p: number): number =>
  percentilesInPlace(new Float64Array(values), [p])[0];
