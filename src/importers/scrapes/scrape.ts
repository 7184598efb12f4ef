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

/** With no edges, the scrape had no buckets, and the one count is the total. */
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
  /** Finished. */
  requests: number | null;
  /** How many the gauges were added up over. */
  schedulers: number;
  waiting: number | null;
  running: number | null;
  kvShare: number | null;
  preemptions: number | null;
  /** What stays the same through one run of one server. */
  marks: Record<'cacheTokens' | 'models' | 'startedSeconds', number | null>;
}

const valueOf = ({ value }: Sample) => value;

function countsFrom(timer: string, [buckets, sums, counts]: (Sample[] | undefined)[]): Counts | undefined {
  if (!buckets && !sums) return undefined;
  const merged: [number, number][] = buckets
    ? rollups(
        buckets,
        (some) => sum(some, valueOf),
        ({ edge }) => edge,
      ).sort((a, b) => a[0] - b[0])
    : counts
      ? [[Infinity, sum(counts, valueOf)]]
      : [];
  if (!sums || merged.at(-1)?.[0] !== Infinity)
    throw new InputError(
      `The histogram for ${timer} is not whole: it needs its ${buckets ? '+Inf bucket' : 'count'} and its sum. Copy the page again.`,
    );
  return {
    edges: merged.slice(0, -1).map(([edge]) => edge),
    counts: merged.map(([, count]) => count),
    seconds: sum(sums, valueOf),
  };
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
  // Some versions of Ray leave "_total" off a counter.
  const find = (signal: Signal, suffix = '') =>
    samples.get(nameOf(server, signal)?.replace(/_total$/, '') + suffix) ??
    samples.get(nameOf(server, signal) + suffix) ??
    samples.get(`${server}:${OLD_NAMES[signal]}${suffix}`);
  const total = (signal: Signal) => (find(signal) ? sum(find(signal)!, valueOf) : null);

  const timers: Scrape['timers'] = {};
  for (const timer of TIMERS) {
    const counts = countsFrom(
      timer,
      ['_bucket', '_sum', '_count'].map((suffix) => find(timer, suffix)),
    );
    if (counts) timers[timer] = counts;
  }
  const [reserved, pool] = [total('reservedTokens'), total('poolTokens')];
  const cacheTokens =
    sum(samples.get('vllm:cache_config_info') ?? [], (sample) => sample.cacheTokens) ||
    sum(samples.get('sglang:max_total_num_tokens') ?? [], valueOf) ||
    pool;
  const models = new Set([...samples.values()].flat().map(({ model }) => model));
  return {
    kind: 'scrape',
    server,
    isChange: false,
    timers,
    requests: timers.e2e?.counts.at(-1) ?? total('finished') ?? timers.inference?.counts.at(-1) ?? null,
    schedulers: (find('running') ?? find('waiting'))?.length ?? 1,
    waiting: total('waiting'),
    running: total('running'),
    kvShare: max(find('kv') ?? [], valueOf) ?? (reserved !== null && pool ? reserved / pool : null),
    preemptions: total('preemptions'),
    marks: {
      cacheTokens,
      models: sum(models) || null,
      startedSeconds:
        max(samples.get('process_start_time_seconds') ?? [], (each) => Math.round(each.value)) ?? null,
    },
  };
}

/** In milliseconds. A percentile in the first bucket, or past the last edge, is only a bound. */
export type Timer = { count: number; mean: number } & (
  | { p50: number; p99: number; p99Is: 'under' | 'about' | 'over'; firstEdgeMs: number }
  | { p50: null; p99: null; p99Is: null }
);

/** Null where nothing has been timed. */
export function timerOf(timer: Counts | undefined): Timer | null {
  const count = timer?.counts.at(-1);
  if (!timer || !count) return null;
  const { edges, counts, seconds } = timer;
  const mean = (1000 * seconds) / count;
  if (edges.length === 0) return { count, mean, p50: null, p99: null, p99Is: null };
  const [p50, p99] = [0.5, 0.99].map((q) => 1000 * histogramQuantile(q, edges, counts));
  const p99Is = counts[0] >= 0.99 * count ? 'under' : counts.at(-2)! < 0.99 * count ? 'over' : 'about';
  return { count, mean, p50, p99, p99Is, firstEdgeMs: 1000 * edges[0] };
}

export function queueShareOf({ timers: { queue, inference, e2e } }: Scrape): number | null {
  if (!queue?.counts.at(-1)) return null;
  if (inference?.seconds) return queue.seconds / (queue.seconds + inference.seconds);
  // SGLang times the queue when a request starts and the total when it ends, so their counts differ.
  return timerOf(e2e) && Math.min(1, timerOf(queue)!.mean / timerOf(e2e)!.mean);
}
