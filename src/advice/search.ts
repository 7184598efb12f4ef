/** Work that pauses after each simulated run, so that whoever drives it can show progress or stop. */
export type Search<Result> = Generator<undefined, Result, undefined>;

/** Runs a search to its end. */
export function finish<Result>(search: Generator<unknown, Result, undefined>): Result {
  for (;;) {
    const step = search.next();
    if (step.done) return step.value;
  }
}

/** The same search, showing `now()` at each pause. */
export function* showing<Shown, Result>(
  search: Generator<unknown, Result, undefined>,
  now: () => Shown,
): Generator<Shown, Result, undefined> {
  for (;;) {
    const step = search.next();
    if (step.done) return step.value;
    yield now();
  }
}
