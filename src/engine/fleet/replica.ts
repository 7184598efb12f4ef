import type { Work } from '../server/step-time.ts';
import type { GapHistogram } from '../stats/gap-histogram.ts';
import type { Requests } from '../traffic/requests.ts';

/** One copy of a server. It takes its own steps in private; the fleet only tells it the time. */
export interface Replica {
  /** Requests running and waiting. */
  readonly load: number;
  /** Whether a request would pass its context limit, and so must not be submitted. */
  isTooLong(request: number): boolean;
  /** Hands over a request. For this, `cancel` and `read`, the replica has been advanced to `nowMs`. */
  submit(request: number, nowMs: number): void;
  /** Forgets a request that it holds, and returns how many tokens it had made for it. */
  cancel(request: number, nowMs: number): number;
  /** Does all the work that ends by `timeMs`. */
  advanceTo(timeMs: number): void;
  /** A time before which no request will finish, or Infinity when idle. */
  nextOutcomeMs(): number;
  /** Runs the GPU's cores at a share of their usual speed. */
  setClock(share: number): void;
  read(nowMs: number): Reading;
}

/** A replica's gauges, and its totals since it started. */
export interface Reading {
  running: number;
  waiting: number;
  kvShare: number;
  busyMs: number;
  steps: number;
  /** Tokens put through the model, and tokens of cache read. */
  computedTokens: number;
  cachedTokens: number;
}

export interface Step extends Work {
  startMs: number;
  ms: number;
  queued: number;
  /** Requests that have begun to answer and are not decoding in this step. */
  interrupted: number;
  usedBlocks: number;
}

/** Where replicas record what happened. To a replica, each attempt is a request. */
export interface Ledger {
  requests: Requests;
  gaps: GapHistogram;
  preemptions: number;
  /** Prompt tokens of requests that started, and those that a cached prefix saved from being computed. */
  startedPromptTokens: number;
  cachedPromptTokens: number;
  /** The fullest that any replica's KV pool has been, from 0 to 1. */
  peakKvShare: number;
  onStep: ((step: Step) => void) | undefined;
  finish(request: number, nowMs: number): void;
}
