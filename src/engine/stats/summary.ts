import { caveatOf } from '../server/caveat.ts';
import type { Run } from '../simulate.ts';
import { latenciesMs, type RequestMetric } from './latencies.ts';
import { type Spread, spreadInPlace } from './spread.ts';

const NOTHING_MEASURED = { mean: null, p50: null, p95: null, p99: null, max: null };

export function total(column: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < column.length; i++) sum += column[i];
  return sum;
}

/** What `latency-lab simulate --json` prints. */
export function summarize(run: Run) {
  const { count, truncated, finishMs, wasPreempted, promptTokens } = run.requests;
  const { server } = run.scenario;
  const scratch = new Float64Array(count);
  const spread = (metric: RequestMetric): Spread | typeof NOTHING_MEASURED =>
    spreadInPlace(latenciesMs(run, metric, scratch)) ?? NOTHING_MEASURED;
  let durationMs = 0;
  for (let i = 0; i < count; i++) durationMs = Math.max(durationMs, finishMs[i]);

  return {
    completed: count,
    rejected: 0,
    truncated,
    preemptions: run.preemptions,
    preemptedRequests: total(wasPreempted),
    prefixHitShare: count > 0 ? run.cachedPromptTokens / total(promptTokens) : null,
    peakKvShare: server.kind === 'slots' ? null : run.peakKvShare,
    caveat: server.kind === 'slots' ? null : caveatOf(server),
    durationMs,
    queueMs: spread('queueMs'),
    ttftMs: spread('ttftMs'),
    itlMs: run.gaps.spread() ?? NOTHING_MEASURED,
    tpotMs: spread('tpotMs'),
    e2eMs: spread('e2eMs'),
  };
}

export type Summary = ReturnType<typeof summarize>;
