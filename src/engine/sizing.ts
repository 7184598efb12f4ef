/** The least whole number from 1 to `max` that passes, or null. More must never be worse. */
export function leastThatPasses(max: number, passes: (count: number) => boolean): number | null {
  let failing = 0;
  let passing = 1;
  while (!passes(passing)) {
    if (passing === max) return null;
    [failing, passing] = [passing, Math.min(max, passing * 2)];
  }
  while (passing - failing > 1) {
    const middle = Math.floor((failing + passing) / 2);
    if (passes(middle)) passing = middle;
    else failing = middle;
  }
  return passing;
}
