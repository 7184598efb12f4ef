// A vLLM dashboard. Each panel is computed from the scraped series, as Prometheus would.
import { bisectLeft, max, mean, min, sum } from 'd3-array';
import { forPanel, type Panel } from '#text/panel.ts';
import { OUTCOME } from '../fleet/outcome.ts';
import { type GpuSignal, gpuSignals } from './gpu-signals.ts';
import { nameOf, type Signal } from './names.ts';
import { meansOf, quantilesOf, ratesOf, ratioOf } from './queries.ts';
import type { Recording, Scrape } from './recording.ts';
import { scalarOf, type ScalarSignal, serving } from './scalars.ts';

type Line = [idea: Panel['lines'][number]['idea'], values: number[], label?: string];

const named = (...signals: Signal[]) => signals.map((signal) => nameOf('vllm', signal)).join(', ');
const inMs = (seconds: number[]) => seconds.map((value) => 1000 * value);

function definitionsOf(recording: Recording) {
  const { scrapes, everySeconds } = recording;
  const panel =
    (
      title: string,
      unit: Panel['unit'],
      source: string,
      lines: () => Line[],
      reach = unit === 'share' ? 1 : 0,
    ) =>
    () => ({
      title,
      unit,
      source,
      reach,
      stepSeconds: everySeconds,
      lines: lines().map(([idea, values, label]) => ({
        idea,
        values: values.map(forPanel),
        ...(label && { label }),
      })),
    });
  const gauge = (read: (scrape: Scrape) => number | undefined) =>
    scrapes.slice(1).map((scrape) => read(scrape) ?? NaN);
  const rates = (signal: ScalarSignal) => ratesOf(recording, scalarOf(recording, signal));
  const outcomes = (outcome: number) =>
    ratesOf(
      recording,
      scrapes.map(({ attemptCounts }) => attemptCounts[outcome]),
    );
  const card = (signal: GpuSignal, over = mean) =>
    gpuSignals(recording).map((replicas) => over(replicas, (replica) => replica?.[signal]) ?? NaN);
  const spread = (signal: 'ttft' | 'itl', idea: Line[0]): Line[] => {
    const [p50, p99] = quantilesOf(recording, 'vllm', signal, 0.5, 0.99).map(inMs);
    return [
      ['muted', p50, 'p50'],
      [idea, p99, 'p99'],
    ];
  };
  const firstTries = () =>
    scrapes.map((_, i) => bisectLeft(recording.run.requests.arrivalMs, 1000 * i * everySeconds));
  const inFlight = ({ running, waiting }: Scrape['replicas'][number]) => running + waiting;

  return {
    cpu: panel('CPU', 'share', 'container CPU (modelled)', () => [['ink', card('cpuShare')]]),
    memory: panel('GPU memory in use', 'share', 'DCGM_FI_DEV_FB_USED (modelled)', () => [
      ['ink', card('memoryHeldShare')],
    ]),
    gpu: panel('GPU utilisation', 'share', 'DCGM_FI_DEV_GPU_UTIL (modelled)', () => [
      ['ink', card('busyShare')],
    ]),
    finished: panel('Requests finished', 'rate', named('finished'), () => [['ink', rates('finished')]]),
    ttft: panel('TTFT', 'ms', named('ttft'), () => spread('ttft', 'wait'), 500),
    itl: panel('ITL', 'ms', named('itl'), () => spread('itl', 'decode'), 100),
    phases: panel('Mean time', 'ms', named('queue', 'inference'), () => [
      ['wait', inMs(meansOf(recording, 'vllm', 'queue')), 'queue'],
      ['decode', inMs(meansOf(recording, 'vllm', 'inference')), 'inference'],
    ]),
    queue: panel('Requests', 'count', named('running', 'waiting'), () => [
      ['decode', scalarOf(recording, 'running').slice(1), 'running'],
      ['wait', scalarOf(recording, 'waiting').slice(1), 'waiting'],
    ]),
    kv: panel('KV cache in use', 'share', named('kv'), () => [['kv', scalarOf(recording, 'kv').slice(1)]]),
    preemptions: panel(
      'Preemptions',
      'rate',
      named('preemptions'),
      () => [['fail', rates('preemptions')]],
      1,
    ),
    tokens: panel('Tokens', 'rate', named('promptTokens', 'outputTokens'), () => [
      ['prefill', rates('promptTokens'), 'prompt'],
      ['decode', rates('outputTokens'), 'output'],
    ]),
    lengths: panel('Mean length', 'count', named('promptLength', 'answerLength'), () => [
      ['prefill', meansOf(recording, 'vllm', 'promptLength'), 'prompt'],
      ['decode', meansOf(recording, 'vllm', 'answerLength'), 'answer'],
    ]),
    hits: panel('Prefix hit rate', 'share', named('prefixHits', 'prefixQueries'), () => [
      ['kv', ratioOf(recording, scalarOf(recording, 'prefixHits'), scalarOf(recording, 'prefixQueries'))],
    ]),
    traffic: panel('Traffic', 'rate', 'the gateway', () => [
      ['muted', rates('received'), 'attempts'],
      ['ink', ratesOf(recording, firstTries()), 'first tries'],
    ]),
    errors: panel(
      'Errors',
      'rate',
      'the gateway',
      () => [
        ['fail', outcomes(OUTCOME.refused), 'refused'],
        ['wait', outcomes(OUTCOME.timedOut), 'timed out'],
      ],
      1,
    ),
    connections: panel('In flight', 'count', 'the gateway and the servers', () => [
      ['decode', gauge(({ replicas }) => sum(replicas, inFlight)), 'on servers'],
      [
        'ink',
        gauge(({ deliveredAttempts, attemptCounts }) => deliveredAttempts - sum(attemptCounts)),
        'clients connected',
      ],
    ]),
    replicas: panel(
      'Replicas',
      'count',
      'Kubernetes',
      () => [
        [
          'muted',
          gauge(({ replicas }) => replicas.filter(({ state }) => state !== 'gone').length),
          'paid for',
        ],
        ['ink', gauge((scrape) => serving(scrape).length), 'serving'],
      ],
      6,
    ),
    balance: panel('Load on a replica', 'count', named('running', 'waiting'), () => [
      ['fail', gauge((scrape) => max(serving(scrape), inFlight)), 'most'],
      ['ink', gauge((scrape) => min(serving(scrape), inFlight)), 'least'],
    ]),
    clocks: panel(
      'Slowest GPU clock, MHz',
      'count',
      'DCGM_FI_DEV_SM_CLOCK (modelled)',
      () => [['ink', card('clockMhz', min)]],
      2000,
    ),
  };
}

export type PanelId = keyof ReturnType<typeof definitionsOf>;

export function dashboardOf(recording: Recording, ids: readonly PanelId[]): Panel[] {
  const definitions = definitionsOf(recording);
  return ids.map((id) => ({ id, ...definitions[id]() }));
}
