/** How an attempt ended, as its client saw it. */
export const OUTCOME = {
  pending: 0,
  completed: 1,
  /** Turned away at once by the concurrency limit. */
  refused: 2,
  /** Failed validation, which no retry mends. */
  invalid: 3,
  timedOut: 4,
  /** The connection failed before the first token. */
  dropped: 5,
  /** The stream began with status 200, and then failed. */
  broken: 6,
} as const;

export type Outcome = (typeof OUTCOME)[keyof typeof OUTCOME];
