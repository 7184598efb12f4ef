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
/** A server is falling behind once its p99 wait passes both of these: a time, and a share of the traffic's length. */
const [KEEPING_UP_MS, KEEPING_UP_SHARE] = [10_000, 0.05];

export type FigureId = TargetId | 'unansweredShare' | 'queueMs';

/** A figure that a run is judged on, with the most that it may be. Times are at p99. */
export interface Tail {
  id: FigureId;
  value: number;
  limit: number;
}

function p99Ms(run: Run, metric: RequestMetric | 'itlMs'): number {
  if (metric === 'itlMs') return run.gaps.spread()?.p99 ?? 0;
  const values = latenciesMs(run, metric);
  return values.length > 0 ? percentilesInPlace(values, [99])[0] : 0;
}

/** Without a target that counts the wait, a batch of one and an endless queue would meet any target for gaps. */
function limitsMs({ scenario, requests }: Run): [TargetId | 'queueMs', number][] {
  const { traffic, targets } = scenario;
  if (targets.ttftMs || targets.e2eMs || traffic.kind === 'closed') return targetsOf(scenario);
  const lengthMs =
    traffic.kind === 'open' ? 1000 * traffic.seconds : requests.arrivalMs.at(-1)! - requests.arrivalMs[0];
  return [...targetsOf(scenario), ['queueMs', Math.max(KEEPING_UP_MS, KEEPING_UP_SHARE * lengthMs)]];
}

export function tailsOf(run: Run): Tail[] {
  const { count, outcome } = run.requests;
  let answered = 0;
  for (let i = 0; i < count; i++) if (outcome[i] === OUTCOME.completed) answered++;
  return [
    {
      id: 'unansweredShare',
      value: count > 0 ? (count - answered) / count : 1,
      limit: MOST_UNANSWERED_SHARE,
    },
    ...limitsMs(run).map(([id, limit]) => ({ id, value: p99Ms(run, id), limit })),
  ];
}

export const shareOfLimit = ({ value, limit }: Tail): number => value / limit;

/** The figure that is nearest its limit or furthest past it, as a share of that limit. At 1 or less, the run holds. */
export const worstShareOfLimit = (tails: Tail[]): number => Math.max(...tails.map(shareOfLimit));

export const runHolds = (tails: Tail[]): boolean => worstShareOfLimit(tails) <= 1;
