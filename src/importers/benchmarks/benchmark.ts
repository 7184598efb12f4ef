import { mean } from 'd3-array';
import { spreadInPlace } from '#engine/stats/spread.ts';
import type { TraceRow } from '#engine/traffic/schema.ts';

export const STATISTICS = ['mean', 'p50', 'p95', 'p99', 'max'] as const;
export type Figures = Record<(typeof STATISTICS)[number], number | null>;

/** In the course's own meanings: ITL is single gaps, and TPOT is a request's mean gap. Null is not in the file. */
export interface BenchmarkRun {
  completed: number | null;
  failed: number | null;
  /** Still running when the run ended. */
  unfinished: number | null;
  requestsPerSecond: number | null;
  /** Set for a closed loop, or a cap on requests in flight. */
  concurrency: number | null;
  /** Set where requests were paced. */
  offeredRate: number | null;
  arrivals: 'even' | 'poisson' | 'trace' | null;
  meanPromptTokens: number | null;
  meanOutputTokens: number | null;
  hasEqualLengths: boolean | null;
  ttftMs: Figures | null;
  tpotMs: Figures | null;
  itlMs: Figures | null;
  e2eMs: Figures | null;
  queueMs: Figures | null;
}

export interface Benchmark {
  kind: 'benchmark';
  tool: string;
  runs: BenchmarkRun[];
  /** How this tool's words were translated. */
  notes: string[];
  /** Where the file has each request's time and lengths. */
  rows?: TraceRow[];
}

export const numberOrNull = (value: unknown): number | null =>
  typeof value === 'number' && Number.isFinite(value) ? value : null;

/** Tools write 0, null or "inf" for a rate or a cap that is not set. */
export const settingIn = (value: unknown): number | null => {
  const number = numberOrNull(typeof value === 'string' ? Number(value) : value);
  return number !== null && number > 0 ? number : null;
};

export function figuresFrom(read: (statistic: keyof Figures) => unknown, msPerUnit = 1): Figures | null {
  const entries = STATISTICS.map((statistic) => [statistic, numberOrNull(read(statistic))] as const);
  if (entries.every(([, value]) => value === null)) return null;
  return Object.fromEntries(
    entries.map(([statistic, value]) => [statistic, value && value * msPerUnit]),
  ) as Figures;
}

export const figuresOf = (values: number[]): Figures | null => spreadInPlace(new Float64Array(values));

export const lengthsOf = (prompts: number[], outputs: number[]) => ({
  meanPromptTokens: mean(prompts) ?? null,
  meanOutputTokens: mean(outputs) ?? null,
  hasEqualLengths:
    prompts.length > 0 ? [prompts, outputs].some((lengths) => new Set(lengths).size === 1) : null,
});

export const runOf = (known: Partial<BenchmarkRun>): BenchmarkRun => ({
  completed: null,
  failed: null,
  unfinished: null,
  requestsPerSecond: null,
  concurrency: null,
  offeredRate: null,
  arrivals: null,
  meanPromptTokens: null,
  meanOutputTokens: null,
  hasEqualLengths: null,
  ttftMs: null,
  tpotMs: null,
  itlMs: null,
  e2eMs: null,
  queueMs: null,
  ...known,
});
