import type { GapHistogram } from '../stats/gap-histogram.ts';
import type { Requests } from '../traffic/requests.ts';

/** One copy of a server. It takes its own steps in private; the fleet only tells it the time. */
export interface Replica {
  /** Hands over a request. The replica has already been advanced to `nowMs`. */
  submit(request: number, nowMs: number): void;
  /** Does all the work that ends by `timeMs`. */
  advanceTo(timeMs: number): void;
  /** A time before which no request will finish, or Infinity when idle. */
  nextOutcomeMs(): number;
}

/** Where replicas record what happened. */
export interface Ledger {
  requests: Requests;
  gaps: GapHistogram;
  preemptions: number;
  finish(request: number, nowMs: number): void;
}
