// What a file holds, as figures for `inspect --json` and as words for people.
import { SERVERS } from '#engine/telemetry/names.ts';
import { formatCount, formatFigure, formatGb, formatNumber, formatPercent } from '#text/format.ts';
import { inspectBenchmark } from './benchmarks/inspect-benchmark.ts';
import { inspectTrace } from './inspect-trace.ts';
import type { Imported } from './read-file.ts';
import { queueShareOf, type Scrape, timerOf } from './scrapes/scrape.ts';
import { describeTimer, triage } from './scrapes/triage.ts';

export interface Inspection {
  title: string;
  /** The first row is the header. */
  table: string[][];
  notes: string[];
  figures: { kind: Imported['kind'] } & Record<string, unknown>;
}

function inspectScrape(scrape: Scrape): Inspection {
  const { server, isChange, requests, waiting, running, kvShare, preemptions } = scrape;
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
  const readings = [
    ...Object.entries({ 'Requests finished': requests, Waiting: waiting, Running: running }).map(
      ([name, count]) => [name, count === null ? null : formatNumber(count)],
    ),
    ['Cache in use', kvShare === null ? null : formatPercent(kvShare)],
    ...timers.map(({ name, timer }) => [`${name}, p99`, timer && describeTimer(timer)]),
  ];
  return {
    title: `${isChange ? 'The change between two scrapes' : 'A scrape'} of ${SERVERS[server]}`,
    table: [
      ['Reading', 'Value (a p99 is from buckets)'],
      ...readings.filter((row): row is string[] => row[1] !== null),
    ],
    notes: triage(scrape),
    figures: {
      kind: 'scrape',
      server,
      isChange,
      queueShare: queueShareOf(scrape),
      requests,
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
    case 'benchmark':
      return inspectBenchmark(imported);
    case 'model': {
      const { model, kvArithmetic, notes } = imported;
      return {
        title: `A model of ${formatFigure(model.paramsB)} billion parameters${model.experts > 1 ? `, of which ${formatFigure(model.activeParamsB)} are active` : ''}`,
        table: [
          ['Size', 'At two bytes a number'],
          ['Weights', `${formatFigure(model.paramsB)} billion × 2 = ${formatGb(2e9 * model.paramsB)}`],
          ['KV cache, a token', `${kvArithmetic} = ${formatNumber(model.kvBytesPerToken)} bytes`],
          ...(model.contextTokens ? [['Longest request', formatCount(model.contextTokens, 'token')]] : []),
        ],
        notes,
        figures: { kind: 'model', ...model, model },
      };
    }
    case 'scenario': {
      const { length } = imported.scenarios;
      return {
        title:
          length > 1
            ? `${formatCount(length, 'Latency Lab scenario')}, all valid`
            : 'A valid Latency Lab scenario',
        table: [],
        notes: [],
        figures: { kind: 'scenario' },
      };
    }
  }
}
