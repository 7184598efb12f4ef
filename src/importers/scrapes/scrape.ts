import { max, rollups, sum } from 'd3-array';
import { nameOf, type ServerId, SERVERS, type Signal } from '#engine/telemetry/names.ts';
import { histogramQuantile } from '#engine/telemetry/promql.ts';
import { InputError } from '#text/input-error.ts';
import { type Sample, samplesIn } from './exposition.ts';

/** Tried only when today's name is absent: where both are there, they hold the same data. */
const OLD_NAMES: Partial<Record<Signal, string>> = {
  kv: 'gpu_cache_usage_perc',
  itl: 'time_per_output_token_seconds',
};
const TIMERS = ['queue', 'inference', 'ttft', 'itl', 'tpot', 'e2e'] as const;

interface Counts {
  edges: number[];
  counts: number[];
  seconds: number;
}

export interface Scrape {
  kind: 'scrape';
  server: ServerId;
  /** The change between two scrapes, not the totals since start-up. */
  isChange: boolean;
  timers: Partial<Record<(typeof TIMERS)[number], Counts>>;
  waiting: number | null;
  running: number | null;
  kvShare: number | null;
  preemptions: number | null;
}

export function readScrape(text: string): Scrape {
  const samples = samplesIn(text);
  const servers = (Object.keys(SERVERS) as ServerId[]).filter((id) =>
    [...samples.keys()].some((name) => name.startsWith(id)),
  );
  if (servers.length !== 1)
    throw new InputError(
      servers.length
        ? 'This text has series from several kinds of server. Give one at a time.'
        : 'This is Prometheus text, but it has no series from vLLM, TGI or SGLang.',
    );
  const [server] = servers;
  const find = (signal: Signal, suffix = '') =>
    samples.get(nameOf(server, signal) + suffix) ?? samples.get(`${server}:${OLD_NAMES[signal]}${suffix}`);
  const valueOf = ({ value }: Sample) => value;
  const total = (signal: Signal) => (find(signal) ? sum(find(signal)!, valueOf) : null);

  const timers = TIMERS.flatMap((timer) => {
    const [buckets, sums] = [find(timer, '_bucket'), find(timer, '_sum')];
    if (!buckets && !sums) return [];
    const merged = rollups(
      buckets ?? [],
      (some) => sum(some, valueOf),
      ({ edge }) => edge,
    ).sort((a, b) => a[0] - b[0]);
    if (!sums || merged.at(-1)?.[0] !== Infinity)
      throw new InputError(
        `The histogram for ${timer} is not whole: it needs its +Inf bucket and its sum. Copy the page again.`,
      );
    return [
      [
        timer,
        {
          edges: merged.slice(0, -1).map(([edge]) => edge),
          counts: merged.map(([, count]) => count),
          seconds: sum(sums, valueOf),
        },
      ],
    ];
  });
  const [reserved, pool] = [total('reservedTokens'), total('poolTokens')];
  return {
    kind: 'scrape',
    server,
    isChange: false,
    timers: Object.fromEntries(timers),
    waiting: total('waiting'),
    running: total('running'),
    kvShare: max(find('kv') ?? [], valueOf) ?? (reserved !== null && pool ? reserved / pool : null),
    preemptions: total('preemptions'),
  };
}

/** In either order. The gauges are the later one's. */
export function changeBetween(...pair: [Scrape, Scrape]): Scrape {
  const [earlier, later] = pair.sort(
    (a, b) => (a.timers.e2e?.counts.at(-1) ?? 0) - (b.timers.e2e?.counts.at(-1) ?? 0),
  );
  const mismatch = new InputError(
    'These two scrapes are not from one unbroken run of one server, so there is no change to show.',
  );
  if (earlier.server !== later.server) throw mismatch;
  const timers = Object.entries(later.timers).map(([timer, now]) => {
    const before = earlier.timers[timer as keyof Scrape['timers']] ?? {
      ...now,
      counts: now.counts.map(() => 0),
      seconds: 0,
    };
    const counts = now.counts.map((count, i) => count - before.counts[i]);
    if (
      String(before.edges) !== String(now.edges) ||
      counts.some((count, i) => count < (counts[i - 1] ?? 0)) ||
      now.seconds < before.seconds
    )
      throw mismatch;
    return [timer, { edges: now.edges, counts, seconds: now.seconds - before.seconds }];
  });
  return {
    ...later,
    isChange: true,
    timers: Object.fromEntries(timers),
    preemptions: later.preemptions === null ? null : later.preemptions - (earlier.preemptions ?? 0),
  };
}

/** Null where nothing has been timed. */
export function timerOf(timer: Counts | undefined) {
  const count = timer?.counts.at(-1);
  if (!timer || !count) return null;
  const { edges, counts, seconds } = timer;
  const [p50, p99] = [0.5, 0.99].map((q) => 1000 * histogramQuantile(q, edges, counts));
  // A percentile in the first bucket, or past the last edge, is only a bound.
  const p99Is = counts[0] >= 0.99 * count ? 'under' : counts.at(-2)! < 0.99 * count ? 'over' : 'about';
  return { count, mean: (1000 * seconds) / count, p50, p99, p99Is, firstEdgeMs: 1000 * edges[0] };
}

export function queueShareOf({ timers: { queue, inference, e2e } }: Scrape): number | null {
  if (!queue?.counts.at(-1)) return null;
  if (inference) return queue.seconds / (queue.seconds + inference.seconds);
  // SGLang times the queue when a request starts and the total when it ends, so their counts differ.
  return timerOf(e2e) && Math.min(1, timerOf(queue)!.mean / timerOf(e2e)!.mean);
}
