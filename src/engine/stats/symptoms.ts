import type { Symptoms } from '../napkin/diagnosis.ts';
import type { Run } from '../simulate.ts';
import { spreadOf } from './latencies.ts';

/** For a run in which something was answered. */
export function symptomsOf(run: Run): Symptoms {
  const { ttftMs = Infinity, itlMs = Infinity } = run.scenario.targets;
  const gaps = run.gaps.spread();
  return {
    ttftMs: spreadOf(run, 'ttftMs').p99,
    ttftBudgetMs: ttftMs,
    queueMs: spreadOf(run, 'queueMs').p99,
    itlMs: gaps?.p99 ?? 0,
    itlMedianMs: gaps?.p50 ?? 0,
    itlBudgetMs: itlMs,
    peakKvPercent: 100 * run.peakKvShare,
  };
}
