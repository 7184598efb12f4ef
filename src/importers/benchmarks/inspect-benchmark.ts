import { formatCount, formatNumber, formatRate } from '#text/format.ts';
import type { Benchmark, BenchmarkRun } from './benchmark.ts';
import { loopOf } from './load.ts';

function describeLoad(run: BenchmarkRun): string {
  const { concurrency, offeredRate, arrivals } = run;
  const pace = arrivals === 'trace' ? 'a trace' : offeredRate !== null && formatRate(offeredRate);
  if (concurrency === null) return pace || 'not given';
  return pace ? `${pace}, capped at ${formatNumber(concurrency)}` : `${formatNumber(concurrency)} at once`;
}

function doubtsAbout(run: BenchmarkRun): string[] {
  const { completed, failed, unfinished, offeredRate, hasEqualLengths } = run;
  const loop = loopOf(run);
  return [
    completed !== null &&
      completed < 1000 &&
      'Few samples: with under 1,000 requests, a p99 rests on fewer than ten.',
    loop === 'closed' &&
      `A closed loop${offeredRate === null ? '' : ', since the rate ran into the cap'}: it sends less when the server slows, so it hides the queue.`,
    loop === null &&
      'No load is given. If it was a fixed concurrency, or everything at once, it was a closed loop, which hides the queue.',
    hasEqualLengths && 'Equal lengths: there are no long requests to hold the others up.',
    failed && `Failures: ${formatCount(failed, 'request')} failed, which the latencies leave out.`,
    unfinished &&
      `Cut off: the run ended with ${formatCount(unfinished, 'request')} unfinished, which the latencies leave out. Those tend to be the slow ones.`,
  ].filter((doubt) => typeof doubt === 'string');
}

export function inspectBenchmark({ tool, runs, notes }: Benchmark) {
  const exact = (ms: number | null) => (ms === null ? '–' : formatNumber(ms, 2));
  return {
    title: `${formatCount(runs.length, 'run')} from ${tool}`,
    table: [
      ['Load', 'Requests', 'TTFT p50, p99 (ms)', 'TPOT p50, p99 (ms)', 'ITL p50, p99 (ms)'],
      ...runs.map((run) => [
        describeLoad(run),
        run.completed === null ? '–' : formatNumber(run.completed),
        ...[run.ttftMs, run.tpotMs, run.itlMs].map((each) =>
          each ? `${exact(each.p50)}; ${exact(each.p99)}` : '–',
        ),
      ]),
    ],
    notes: [...notes, ...new Set(runs.flatMap(doubtsAbout))],
    figures: { kind: 'benchmark' as const, tool, runs: runs.map((run) => ({ ...run, loop: loopOf(run) })) },
  };
}
