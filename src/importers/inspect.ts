// What a file holds, as figures for `inspect --json` and as words for people.
import { percentilesInPlace } from '#engine/stats/percentile.ts';
import { SERVERS } from '#engine/telemetry/names.ts';
import { formatCount, formatFigure, formatGb, formatMs, formatNumber, formatRate } from '#text/format.ts';
import type { BenchmarkRun } from './benchmarks/benchmark.ts';
import type { Imported } from './read-file.ts';
import { queueShareOf, type Scrape, timerOf } from './scrapes/scrape.ts';
import { describeTimer, triage } from './scrapes/triage.ts';
import type { Trace } from './trace-table.ts';

export interface Inspection {
  title: string;
  /** The first row is the header. */
  table: string[][];
  notes: string[];
  figures: { kind: Imported['kind'] } & Record<string, unknown>;
}

function inspectTrace({ rows, hasTimes, skipped }: Trace): Inspection {
  const [promptTokens, outputTokens] = ([1, 2] as const).map((column) => {
    const [p50, p99] = percentilesInPlace(
      new Float64Array(rows.length).map((_, i) => rows[i][column]),
      [50, 99],
    );
    return { p50, p99 };
  });
  const seconds = hasTimes ? rows.at(-1)![0] / 1000 : null;
  const rate = seconds ? rows.length / seconds : null;
  const tied = rows.reduce((count, row, i) => count + Number(i > 0 && row[0] === rows[i - 1][0]), 0);
  return {
    title: `A trace of ${formatCount(rows.length, 'request')}${rate ? ` over ${formatMs(1000 * seconds!)}, or ${formatRate(rate)}` : ''}`,
    table: [
      ['Tokens', 'p50', 'p99'],
      ...Object.entries({ Prompt: promptTokens, Answer: outputTokens }).map(([name, { p50, p99 }]) => [
        name,
        formatNumber(p50, 2),
        formatNumber(p99, 2),
      ]),
    ],
    notes: [
      ...(hasTimes ? [] : ['No column was taken for a time, so it gives lengths only.']),
      ...(hasTimes && tied > rows.length / 2
        ? [
            'Most requests share their time with another, so a replay will show bursts that may not have happened.',
          ]
        : []),
      ...(skipped > 0
        ? [`${formatCount(skipped, 'row')} with no prompt or no answer were left out as failures.`]
        : []),
    ],
    figures: { kind: 'trace', requests: rows.length, seconds, rate, promptTokens, outputTokens, skipped },
  };
}

function doubtsAbout({ completed, failed, concurrency, hasEqualLengths }: BenchmarkRun): string[] {
  return [
    completed !== null &&
      completed < 1000 &&
      'Few samples: with under 1,000 requests, a p99 rests on fewer than ten.',
    concurrency !== null && 'A closed loop: it sends less when the server slows, so it hides the queue.',
    hasEqualLengths && 'Equal lengths: there are no long requests to hold the others up.',
    Boolean(failed) &&
      `Failures: ${formatCount(failed!, 'request')} failed, and the latencies leave them out.`,
  ].filter((doubt) => typeof doubt === 'string');
}

function inspectScrape(scrape: Scrape): Inspection {
  const { server, isChange, waiting, running, kvShare, preemptions } = scrape;
  const names = {
    queue: 'Queue',
    inference: 'Inference',
    ttft: 'TTFT',
    itl: 'ITL',
    tpot: server === 'tgi' ? 'Time per token, with prefill' : 'TPOT',
    e2e: 'Total',
  };
  const timers = Object.entries(names).map(([id, name]) => ({
    id,
    name,
    timer: timerOf(scrape.timers[id as keyof typeof names]),
  }));
  return {
    title: `${isChange ? 'The change between two scrapes' : 'A scrape'} of ${SERVERS[server]}`,
    table: [
      ['Timer', 'p99, from buckets'],
      ...timers.flatMap(({ name, timer }) => (timer ? [[name, describeTimer(timer)]] : [])),
    ],
    notes: triage(scrape),
    figures: {
      kind: 'scrape',
      server,
      isChange,
      queueShare: queueShareOf(scrape),
      requests: scrape.timers.e2e?.counts.at(-1) ?? null,
      waiting,
      running,
      kvShare,
      preemptions,
      ...Object.fromEntries(timers.map(({ id, timer }) => [`${id}Ms`, timer])),
    },
  };
}

export function inspect(imported: Imported): Inspection {
  switch (imported.kind) {
    case 'trace':
      return inspectTrace(imported);
    case 'scrape':
      return inspectScrape(imported);
    case 'benchmark': {
      const { tool, runs, notes } = imported;
      const exact = (ms: number | null | undefined) => (typeof ms === 'number' ? formatNumber(ms, 2) : '–');
      return {
        title: `${formatCount(runs.length, 'run')} from ${tool}`,
        table: [
          ['Requests', 'TTFT p50, p99 (ms)', 'TPOT p50, p99 (ms)', 'ITL p50, p99 (ms)'],
          ...runs.map((run) => [
            run.completed === null ? '–' : formatNumber(run.completed),
            ...[run.ttftMs, run.tpotMs, run.itlMs].map((each) =>
              each ? `${exact(each.p50)}; ${exact(each.p99)}` : '–',
            ),
          ]),
        ],
        notes: [...notes, ...new Set(runs.flatMap(doubtsAbout))],
        figures: { kind: 'benchmark', tool, runs },
      };
    }
    case 'model': {
      const { model, kvArithmetic, notes } = imported;
      return {
        title: `A model of ${formatFigure(model.paramsB)} billion parameters${model.experts > 1 ? `, of which ${formatFigure(model.activeParamsB)} are active` : ''}`,
        table: [
          ['Memory', 'At two bytes a number'],
          ['Weights', `${formatFigure(model.paramsB)} billion × 2 = ${formatGb(2e9 * model.paramsB)}`],
          ['KV cache, a token', `${kvArithmetic} = ${formatNumber(model.kvBytesPerToken)} bytes`],
        ],
        notes,
        figures: { kind: 'model', ...model },
      };
    }
    case 'scenario':
      return { title: 'A Latency Lab scenario', table: [], notes: [], figures: { kind: 'scenario' } };
  }
}
