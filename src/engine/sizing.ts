/** Yields counts to try, and is told whether each passed. Returns the least from 1 to `max` that does, or null. */
export function* countsToTry(max: number): Generator<number, number | null, boolean> {
  let failing = 0;
  let passing = 1;
  while (!(yield passing)) {
    if (passing === max) return null;
    [failing, passing] = [passing, Math.min(max, passing * 2)];
  }
  while (passing - failing > 1) {
    const middle = Math.floor((failing + passing) / 2);
    if (yield middle) passing = middle;
    else failing = middle;
  }
  return passing;
}

/** The least whole number from 1 to `max` that passes, or null. More must never be worse. */
export function leastThatPasses(max: number, passes: (count: number) => boolean): number | null {
  const counts = countsToTry(max);
  let step = counts.next();
  while (!step.done) step = counts.next(passes(step.value));
  return step.value;
}

/** The highest rate between `low` and `high` that passes, to about 2%, or 0. Less must never be worse. */
export function highestRate(low: number, high: number, passes: (rate: number) => boolean): number {
  if (!passes(low)) return 0;
  // Doubling first keeps the trials near the answer, where they are cheap.
  while (2 * low < high && passes(2 * low)) low *= 2;
  for (high = Math.min(high, 2 * low); high > 1.02 * low;) {
    const middle = Math.sqrt(low * high);
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}
