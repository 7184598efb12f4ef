import { OUTCOME } from '../fleet/outcome.ts';
import type { Run } from '../simulate.ts';
import { type Spread, spreadInPlace } from './spread.ts';

export type RequestMetric = 'queueMs' | 'ttftMs' | 'tpotMs' | 'e2eMs';

/**
 * One value for each completed request, in order of arrival, counted from its first attempt.
 * One-token answers have no gap, so TPOT leaves them out.
 */
export function latenciesMs(
  { requests, scenario }: Run,
  metric: RequestMetric,
  values = new Float64Array(requests.count),
): Float64Array {
  const { count, outcome, arrivalMs, startMs, firstTokenMs, finishMs, outputTokens } = requests;
  const endMs = { queueMs: startMs, ttftMs: firstTokenMs, e2eMs: finishMs, tpotMs: null }[metric];
  const upstreamMs = metric === 'queueMs' ? scenario.traffic.upstreamMs : 0;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    if (outcome[i] !== OUTCOME.completed) continue;
    if (endMs) values[kept++] = endMs[i] - (arrivalMs[i] + upstreamMs);
    else if (outputTokens[i] > 1) values[kept++] = (finishMs[i] - firstTokenMs[i]) / (outputTokens[i] - 1);
  }
  return values.subarray(0, kept);
}

/** For runs that are known to hold requests; `summarize` also copes with those that do not. */
export function spreadOf(run: Run, metric: RequestMetric | 'itlMs'): Spread {
  const spread = metric === 'itlMs' ? run.gaps.spread() : spreadInPlace(latenciesMs(run, metric));
  if (!spread) throw new Error(`The run has no ${metric} to measure`);
  return spread;
}
