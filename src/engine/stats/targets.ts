import { OUTCOME } from '../fleet/outcome.ts';
import type { Scenario } from '../scenario.ts';
import type { Run } from '../simulate.ts';
import { latenciesMs, type RequestMetric } from './latencies.ts';
import { percentilesInPlace } from './percentile.ts';

export const TARGET_NAMES = { ttftMs: 'TTFT', itlMs: 'ITL', tpotMs: 'TPOT', e2eMs: 'Total' };
export type Targets = Scenario['targets'];
export type TargetId = keyof Targets;
export const targetsOf = ({ targets }: Pick<Scenario, 'targets'>) =>
  Object.entries(targets).filter(([, ms]) => ms !== undefined) as [TargetId, number][];

/** A p99 says nothing once more than one request in a hundred is missing from it. */
export const MOST_UNANSWERED_SHARE = 0.01;

/** What a run is judged on: the p99 for each target that is set, and the share of requests with no whole answer. */
export type Tails = Targets & { unansweredShare: number };
export type TailId = keyof Tails;

function p99Ms(run: Run, metric: RequestMetric | 'itlMs'): number {
  if (metric === 'itlMs') return run.gaps.spread()?.p99 ?? 0;
  const values = latenciesMs(run, metric);
  return values.length > 0 ? percentilesInPlace(values, [99])[0] : 0;
}

export function tailsOf(run: Run): Tails {
  const { count, outcome } = run.requests;
  let answered = 0;
  for (let i = 0; i < count; i++) if (outcome[i] === OUTCOME.completed) answered++;
  const tails: Tails = { unansweredShare: count > 0 ? (count - answered) / count : 1 };
  for (const [id] of targetsOf(run.scenario)) tails[id] = answered > 0 ? p99Ms(run, id) : Infinity;
  return tails;
}

/** Each figure that a run is judged on, with the most that it may be. */
export const limitsOf = (targets: Targets): [TailId, number][] => [
  ['unansweredShare', MOST_UNANSWERED_SHARE],
  ...targetsOf({ targets }),
];

/** The figure that is nearest its limit or furthest past it, as a share of that limit. At 1 or less, the run holds. */
export const worstShareOfTarget = (tails: Tails, targets: Targets): number =>
  Math.max(...limitsOf(targets).map(([id, limit]) => tails[id]! / limit));

export const strainOf = (run: Run): number => worstShareOfTarget(tailsOf(run), run.scenario.targets);
