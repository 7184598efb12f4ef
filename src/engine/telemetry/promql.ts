// The two Prometheus functions that dashboards lean on, with their quirks.

/** `counts` are cumulative, one for each finite edge and then one for +Inf. */
export function histogramQuantile(q: number, edges: readonly number[], counts: readonly number[]): number {
  if (q < 0 || q > 1) return q * Infinity;
  let highest = 0;
  const rising = counts.map((count) => (highest = Math.max(highest, count)));
  if (edges.length === 0 || !(highest > 0)) return NaN;
  const rank = q * highest;
  const bucket = rising.findIndex((count) => count >= rank);
  if (bucket === edges.length) return edges[bucket - 1];
  if (bucket === 0 && edges[0] <= 0) return edges[0];
  const [from, below] = bucket === 0 ? [0, 0] : [edges[bucket - 1], rising[bucket - 1]];
  return from + ((edges[bucket] - from) * (rank - below)) / (rising[bucket] - below);
}

/** The rise a second of a counter scraped at 0, `everySeconds`, and so on. The window leaves out its left end. */
export function rate(
  values: readonly number[],
  everySeconds: number,
  atSeconds: number,
  windowSeconds: number,
): number {
  const fromSeconds = atSeconds - windowSeconds;
  const first = Math.max(0, Math.floor(fromSeconds / everySeconds) + 1);
  const last = Math.min(values.length - 1, Math.floor(atSeconds / everySeconds));
  if (last <= first) return NaN;
  let rise = values[last] - values[first];
  for (let i = first + 1; i <= last; i++) if (values[i] < values[i - 1]) rise += values[i - 1];

  const sampledSeconds = (last - first) * everySeconds;
  const reach = (gapSeconds: number) => (gapSeconds < 1.1 * everySeconds ? gapSeconds : everySeconds / 2);
  const toZeroSeconds = rise > 0 ? (sampledSeconds * values[first]) / rise : Infinity;
  const coveredSeconds =
    sampledSeconds +
    Math.min(reach(first * everySeconds - fromSeconds), toZeroSeconds) +
    reach(atSeconds - last * everySeconds);
  return (rise * coveredSeconds) / sampledSeconds / windowSeconds;
}
