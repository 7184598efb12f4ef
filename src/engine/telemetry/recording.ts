import type { Observers, Run } from '../simulate.ts';

function scrapeOf(
  {
    members,
    gaps,
    attemptCounts,
    preemptions,
    cachedPromptTokens,
    startedPromptTokens,
    deliveredAttempts,
  }: Run,
  nowMs: number,
) {
  return {
    /** By member id. One that has gone keeps its last totals. */
    replicas: members.map(({ replica, state, clockShare }) => ({
      ...replica.read(nowMs),
      state,
      clockShare,
    })),
    gaps: gaps.buckets(),
    attemptCounts: [...attemptCounts],
    preemptions,
    cachedPromptTokens,
    startedPromptTokens,
    deliveredAttempts,
  };
}

export type Scrape = ReturnType<typeof scrapeOf>;

/** A run, with its state at 0, `everySeconds`, and so on. */
export interface Recording {
  run: Run;
  everySeconds: number;
  scrapes: Scrape[];
}

export function record(
  simulation: (observers: Observers) => Run,
  seconds: number,
  everySeconds = 15,
): Recording {
  const scrapes: Scrape[] = [];
  const count = Math.floor(seconds / everySeconds) + 1;
  const run = simulation({
    scrape: {
      everyMs: 1000 * everySeconds,
      read: (soFar, nowMs) => scrapes.length < count && scrapes.push(scrapeOf(soFar, nowMs)),
    },
  });
  while (scrapes.length < count) scrapes.push(scrapeOf(run, run.durationMs));
  return { run, everySeconds, scrapes };
}
