import { OUTCOME } from '../fleet/outcome.ts';
import { caveatOf } from '../server/caveat.ts';
import { contextLimitOf } from '../server/context-limit.ts';
import { deploymentOf } from '../server/deployment.ts';
import type { Run } from '../simulate.ts';
import { dollarsPerHour, replicaHours } from './cost.ts';
import { goodTest } from './goodput.ts';
import { latenciesMs, type RequestMetric } from './latencies.ts';
import { type Spread, spreadInPlace } from './spread.ts';

const NOTHING_MEASURED = { mean: null, p50: null, p95: null, p99: null, max: null };

const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : null);

function tally(run: Run) {
  const { count, outcome, promptTokens, outputTokens, wasPreempted } = run.requests;
  const isGood = goodTest(run);
  const totals = {
    outcomes: new Int32Array(8),
    good: 0,
    answeredPromptTokens: 0,
    deliveredTokens: 0,
    preempted: 0,
  };
  for (let i = 0; i < count; i++) {
    totals.outcomes[outcome[i]]++;
    totals.preempted += wasPreempted[i];
    if (outcome[i] === OUTCOME.completed) {
      totals.answeredPromptTokens += promptTokens[i];
      totals.deliveredTokens += outputTokens[i];
    }
    if (isGood(i)) totals.good++;
  }
  return totals;
}

/** What `latency-lab simulate --json` prints. Counts are of users' requests, except for `attempts`. */
export function summarize(run: Run) {
  const { requests, durationMs, wastedTokens } = run;
  const { outcomes, good, answeredPromptTokens, deliveredTokens, preempted } = tally(run);
  const server = run.scenario.server.kind === 'slots' ? null : run.scenario.server;
  const dollars = server && dollarsPerHour(server) > 0 ? dollarsPerHour(server) * replicaHours(run) : null;
  const scratch = new Float64Array(requests.count);
  const spread = (metric: RequestMetric): Spread | typeof NOTHING_MEASURED =>
    spreadInPlace(latenciesMs(run, metric, scratch)) ?? NOTHING_MEASURED;

  return {
    requests: requests.count,
    attempts: run.attempts.count,
    completed: outcomes[OUTCOME.completed],
    rejected: outcomes[OUTCOME.refused],
    invalid: outcomes[OUTCOME.invalid],
    timedOut: outcomes[OUTCOME.timedOut],
    failed: outcomes[OUTCOME.dropped] + outcomes[OUTCOME.broken],
    truncated: requests.truncated,
    preemptions: run.preemptions,
    preemptedRequests: preempted,
    durationMs,
    queueMs: spread('queueMs'),
    ttftMs: spread('ttftMs'),
    itlMs: run.gaps.spread() ?? NOTHING_MEASURED,
    tpotMs: spread('tpotMs'),
    e2eMs: spread('e2eMs'),
    goodShare: ratio(good, requests.count),
    goodputPerSecond: ratio(1000 * good, durationMs),
    outputTokensPerSecond: ratio(1000 * deliveredTokens, durationMs),
    wastedTokenShare: ratio(wastedTokens, wastedTokens + deliveredTokens),
    prefixHitShare: ratio(run.cachedPromptTokens, run.startedPromptTokens),
    kvTokens: server && deploymentOf(server).poolTokens,
    contextTokens: server && contextLimitOf(server),
    peakKvShare: server && run.peakKvShare,
    gpuHours: server && server.gpuCount * replicaHours(run),
    dollars,
    dollarsPerMillionTokens: dollars && ratio(1e6 * dollars, deliveredTokens),
    caveat:
      server &&
      caveatOf(server, {
        meanPromptTokens: ratio(answeredPromptTokens, outcomes[OUTCOME.completed]) ?? 0,
        hasPrefixHits: run.cachedPromptTokens > 0,
      }),
  };
}

export type Summary = ReturnType<typeof summarize>;
