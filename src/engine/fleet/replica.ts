import type { Work } from '../server/step-time.ts';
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

export interface Step extends Work {
  startMs: number;
  ms: number;
  queued: number;
  /** Requests that have begun to answer and are not decoding in this step. */
  interrupted: number;
  usedBlocks: number;
}

/** Where replicas record what happened. */
export interface Ledger {
  requests: Requests;
  gaps: GapHistogram;
  preemptions: number;
  /** Prompt tokens that a cached prefix saved from being computed. */
  cachedPromptTokens: number;
  /** The fullest that any replica's KV pool has been, from 0 to 1. */
  peakKvShare: number;
  onStep: ((step: Step) => void) | undefined;
  preempt(request: number): void;
  finish(request: number, nowMs: number): void;
}
