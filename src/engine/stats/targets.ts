import { OUTCOME } from '../fleet/outcome.ts';
import type { Scenario } from '../scenario.ts';
import type { Run } from '../simulate.ts';
import { latenciesMs } from './latencies.ts';
import { percentilesInPlace } from './percentile.ts';

export const TARGET_NAMES = { ttftMs: 'TTFT', itlMs: 'ITL', tpotMs: 'TPOT', e2eMs: 'Total' };
export type TargetId = keyof Scenario['targets'];
export const targetsOf = ({ targets }: Scenario) => Object.entries(targets) as [TargetId, number][];

/** The worst p99 as a share of its target, so 1 or less passes. Infinity if over 1% went unanswered. */
export function strainOf(run: Run): number {
  const { count, outcome } = run.requests;
  let answered = 0;
  for (let i = 0; i < count; i++) if (outcome[i] === OUTCOME.completed) answered++;
  if (answered === 0 || answered < 0.99 * count) return Infinity;
  const p99 = (values: Float64Array) => (values.length > 0 ? percentilesInPlace(values, [99])[0] : 0);
  return Math.max(
    0,
    ...targetsOf(run.scenario).map(
      ([id, targetMs]) =>
        (id === 'itlMs' ? (run.gaps.spread()?.p99 ?? 0) : p99(latenciesMs(run, id))) / targetMs,
    ),
  );
}
