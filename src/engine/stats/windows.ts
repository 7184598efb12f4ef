import { OUTCOME } from '../fleet/outcome.ts';
import type { Run } from '../simulate.ts';
import { goodTest } from './goodput.ts';
import { percentile } from './percentile.ts';

/** What users saw, by the window in which they first asked. p99s are NaN where nobody was answered. */
export function byArrival(run: Run, windowMs: number, windows: number) {
  const { count, arrivalMs, firstTokenMs, finishMs, outcome } = run.requests;
  const isGood = goodTest(run);
  const all = Array.from({ length: windows }, () => ({
    asked: 0,
    good: 0,
    ttftsMs: [] as number[],
    totalsMs: [] as number[],
  }));
  for (let i = 0; i < count; i++) {
    const window = all[Math.floor(arrivalMs[i] / windowMs)];
    if (!window) continue;
    window.asked++;
    if (isGood(i)) window.good++;
    if (outcome[i] !== OUTCOME.completed) continue;
    window.ttftsMs.push(firstTokenMs[i] - arrivalMs[i]);
    window.totalsMs.push(finishMs[i] - arrivalMs[i]);
  }
  const p99 = (values: number[]) => (values.length > 0 ? percentile(values, 99) : NaN);
  return all.map(({ asked, good, ttftsMs, totalsMs }) => ({
    askedRate: (1000 * asked) / windowMs,
    answeredRate: (1000 * totalsMs.length) / windowMs,
    goodRate: (1000 * good) / windowMs,
    ttftP99Ms: p99(ttftsMs),
    e2eP99Ms: p99(totalsMs),
  }));
}
