import { max, mean, min } from 'd3-array';
import type { Panel } from '#text/panel.ts';
import { type GpuSignal, gpuSignals } from './gpu-signals.ts';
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
}

const card = (recording: Recording, signal: GpuSignal, over: typeof mean) =>
  gpuSignals(recording).map((replicas) => over(replicas, (replica) => replica?.[signal]) ?? NaN);

export const ALERT_SIGNALS = {
  gpu: {
    alert: 'GpuBusy',
    label: 'GPU utilisation',
    unit: 'share',
    values: (recording) => card(recording, 'busyShare', mean),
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
    query: (server) => nameOf(server, 'preemptions') && `sum(rate(${nameOf(server, 'preemptions')}[1m]))`,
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
    // TGI has no TTFT, and its queue time is the nearest thing.
    query: (server) =>
      `1000 * histogram_quantile(0.99, sum by (le) (rate(${nameOf(server, 'ttft') ?? nameOf(server, 'queue')}_bucket[1m])))`,
  },
  clock: {
    alert: 'GpuThrottled',
    label: 'Slowest clock, MHz',
    unit: 'count',
    isFloor: true,
    values: (recording) => card(recording, 'clockMhz', min),
    query: () => 'min(DCGM_FI_DEV_SM_CLOCK and DCGM_FI_DEV_GPU_UTIL > 50)',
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

/** A Prometheus rules file. */
export function rulesFile(rules: Rule[], server: ServerId): string {
  const entries = rules.map(({ signal, threshold, forSeconds }) => {
    const { alert, label, isFloor, query } = alertSignal(signal);
    if (!query(server)) return `      # ${alert} is left out: ${SERVERS[server]} has no such series.`;
    const summary = signal === 'ttft' && server === 'tgi' ? 'p99 queue time, standing in for TTFT,' : label;
    return [
      `      - alert: ${alert}`,
      `        expr: ${JSON.stringify(`${query(server)} ${isFloor ? '<' : '>'} ${threshold}`)}`,
      `        for: ${forSeconds}s`,
      `        annotations: { summary: ${JSON.stringify(`${summary} is {{ $value }}`)} }`,
    ].join('\n');
  });
  return [
    `# For ${SERVERS[server]}. Narrow each series to your own service, and retune the thresholds for it.`,
    'groups:',
    '  - name: llm-serving',
    '    rules:',
    ...entries,
    '',
  ].join('\n');
}
