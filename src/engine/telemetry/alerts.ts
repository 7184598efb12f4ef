import { max, mean, min } from 'd3-array';
import type { Panel } from '#text/panel.ts';
import { gpuSignals } from './gpu-signals.ts';
import { nameOf, type ServerId, SERVERS } from './names.ts';
import { quantilesOf, ratesOf } from './queries.ts';
import type { Recording } from './recording.ts';
import { scalarOf, serving } from './scalars.ts';

interface AlertSignal {
  alert: string;
  label: string;
  unit: Panel['unit'];
  isFloor?: boolean;
  /** In the query's own unit, at every scrape but the first. */
  values(recording: Recording): number[];
  /** Null where the server has no such series. */
  query(server: ServerId): string | null;
  /** What differs on one server. */
  caveat?(server: ServerId): string | null;
}

/**
 * A counter's rise a second, over the last minute. `rate` needs two samples in its window, and Prometheus
 * scrapes once a minute unless told otherwise: then the last two samples stand in, which span that minute.
 */
const perSecond = (counter: string) => `rate(${counter}[1m]) or irate(${counter}[3m])`;

export const ALERT_SIGNALS = {
  gpu: {
    alert: 'GpuBusy',
    label: 'GPU utilisation',
    unit: 'share',
    values: (recording) =>
      gpuSignals(recording).map((replicas) => mean(replicas, (replica) => replica?.busyShare) ?? NaN),
    query: () => 'avg(DCGM_FI_DEV_GPU_UTIL) / 100',
  },
  kv: {
    alert: 'KvCacheFilling',
    label: 'Fullest KV cache',
    unit: 'share',
    values: ({ scrapes }) =>
      scrapes.slice(1).map((scrape) => max(serving(scrape), ({ kvShare }) => kvShare) ?? NaN),
    query: (server) =>
      `max(${nameOf(server, 'kv') ?? `${nameOf(server, 'reservedTokens')} / ${nameOf(server, 'poolTokens')}`})`,
  },
  preemptions: {
    alert: 'Preempting',
    label: 'Preemptions',
    unit: 'rate',
    values: (recording) => ratesOf(recording, scalarOf(recording, 'preemptions')),
    query: (server) => nameOf(server, 'preemptions') && `sum(${perSecond(nameOf(server, 'preemptions')!)})`,
  },
  waiting: {
    alert: 'QueueStanding',
    label: 'Requests waiting',
    unit: 'count',
    values: (recording) => scalarOf(recording, 'waiting').slice(1),
    query: (server) => `sum(${nameOf(server, 'waiting')})`,
  },
  ttft: {
    alert: 'SlowFirstToken',
    label: 'p99 TTFT',
    unit: 'ms',
    values: (recording) => quantilesOf(recording, 'vllm', 'ttft', 0.99)[0].map((seconds) => 1000 * seconds),
    caveat: (server) =>
      nameOf(server, 'ttft')
        ? null
        : `watches p99 queue time, since ${SERVERS[server]} has no series for TTFT`,
    query: (server) =>
      `1000 * histogram_quantile(0.99, sum by (le) (${perSecond(`${nameOf(server, 'ttft') ?? nameOf(server, 'queue')}_bucket`)}))`,
  },
  clock: {
    alert: 'GpuThrottled',
    label: 'Slowest clock, of its best',
    unit: 'share',
    isFloor: true,
    values: ({ scrapes }) =>
      scrapes.slice(1).map((scrape) => min(serving(scrape), ({ clockShare }) => clockShare) ?? NaN),
    // Cards differ in their top clock, so each is held against its own. An idle card slows down by design.
    query: () =>
      'min(max by (UUID) (DCGM_FI_DEV_SM_CLOCK and DCGM_FI_DEV_GPU_UTIL > 50) / max by (UUID) (max_over_time(DCGM_FI_DEV_SM_CLOCK[7d])))',
  },
} satisfies Record<string, AlertSignal>;

export type AlertSignalId = keyof typeof ALERT_SIGNALS;
export const alertSignal = (id: AlertSignalId): AlertSignal => ALERT_SIGNALS[id];

export interface Rule {
  signal: AlertSignalId;
  threshold: number;
  forSeconds: number;
}

/** When a rule fires, in seconds: once its condition has held for `forSeconds`, until it first fails. */
export function firings(
  { signal, threshold, forSeconds }: Rule,
  values: number[],
  everySeconds: number,
): [from: number, to: number][] {
  const spans: [number, number][] = [];
  let sinceSeconds = Infinity;
  [...values, NaN].forEach((value, i) => {
    const nowSeconds = (i + 1) * everySeconds;
    if (alertSignal(signal).isFloor ? value < threshold : value > threshold)
      return void (sinceSeconds = Math.min(sinceSeconds, nowSeconds));
    if (sinceSeconds + forSeconds < nowSeconds) spans.push([sinceSeconds + forSeconds, nowSeconds]);
    sinceSeconds = Infinity;
  });
  return spans;
}

/** Where a server's rules file differs from the rules as they were written. */
export function exportNotes(rules: Rule[], server: ServerId): string[] {
  return rules.flatMap(({ signal }) => {
    const { label, query, caveat } = alertSignal(signal);
    const difference = query(server)
      ? caveat?.(server)
      : `is left out, since ${SERVERS[server]} has no such series`;
    return difference ? `For ${SERVERS[server]}, the rule on “${label}” ${difference}.` : [];
  });
}

/** A Prometheus rules file, or null if the server has a series for none of the rules. */
export function rulesFile(rules: Rule[], server: ServerId): string | null {
  const entries = rules.flatMap(({ signal, threshold, forSeconds }) => {
    const { alert, label, isFloor, query } = alertSignal(signal);
    if (!query(server)) return [];
    const summary = signal === 'ttft' && server === 'tgi' ? 'p99 queue time, standing in for TTFT,' : label;
    return [
      `      - alert: ${alert}`,
      `        expr: ${JSON.stringify(`${query(server)} ${isFloor ? '<' : '>'} ${threshold}`)}`,
      `        for: ${forSeconds}s`,
      `        annotations: { summary: ${JSON.stringify(`${summary} is {{ $value }}`)} }`,
    ];
  });
  if (entries.length === 0) return null;
  return [
    `# For ${SERVERS[server]}. Narrow each series to your own service, and retune the thresholds for it.`,
    '# Scrape at least once a minute. The DCGM series come from NVIDIA’s dcgm-exporter.',
    ...exportNotes(rules, server).map((note) => `# ${note}`),
    'groups:',
    '  - name: llm-serving',
    '    interval: 15s',
    '    rules:',
    ...entries,
    '',
  ].join('\n');
}
