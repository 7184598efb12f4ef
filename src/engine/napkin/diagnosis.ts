/** What a dashboard can tell you. Latencies are p99s unless they say otherwise. */
export interface Symptoms {
  ttftMs: number;
  ttftBudgetMs: number;
  queueMs: number;
  itlMs: number;
  itlMedianMs: number;
  itlBudgetMs: number;
  peakKvPercent: number;
}

export const FULL_KV_PERCENT = 95;
/** A p99 this many times the median has something other than decode in it. */
export const STALL_RATIO = 1.5;

export type Cause = 'memory' | 'capacity' | 'prefill' | 'decode' | 'preemption' | 'stall';

export function ttftCause({ ttftMs, queueMs, peakKvPercent }: Symptoms): Cause {
  if (queueMs < ttftMs / 2) return 'prefill';
  return peakKvPercent >= FULL_KV_PERCENT ? 'memory' : 'capacity';
}

export function itlCause({ itlMs, itlMedianMs, itlBudgetMs, peakKvPercent }: Symptoms): Cause {
  if (itlMedianMs > itlBudgetMs || itlMs < STALL_RATIO * itlMedianMs) return 'decode';
  return peakKvPercent >= FULL_KV_PERCENT ? 'preemption' : 'stall';
}

/** One cause for each budget that is missed. */
export const diagnose = (symptoms: Symptoms): Cause[] => [
  ...(symptoms.ttftMs > symptoms.ttftBudgetMs ? [ttftCause(symptoms)] : []),
  ...(symptoms.itlMs > symptoms.itlBudgetMs ? [itlCause(symptoms)] : []),
];
