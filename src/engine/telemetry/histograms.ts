import { bisectLeft, sum } from 'd3-array';
import { OUTCOME } from '../fleet/outcome.ts';
import { edgesOf } from './edges.ts';
import type { ServerId } from './names.ts';
import type { Recording } from './recording.ts';

export const HISTOGRAMS = [
  'queue',
  'inference',
  'validation',
  'ttft',
  'itl',
  'tpot',
  'e2e',
  'promptLength',
  'answerLength',
] as const;
export type HistogramSignal = (typeof HISTOGRAMS)[number];

/** Tokenising is not simulated. This is its mean in a published TGI scrape. */
const VALIDATION_SECONDS = 0.00019;

/** `counts[bucket][scrape]` is cumulative both ways, and the last bucket is +Inf. */
export interface Histogram {
  edges: number[];
  counts: number[][];
  sums: number[];
}

type Observe = (scrape: number, value: number, count: number) => void;

function observeGaps({ scrapes }: Recording, server: ServerId, observe: Observe): void {
  scrapes.forEach(({ gaps }, scrape) => {
    // Accepted drafts arrive together. vLLM times each output; SGLang shares its gap among its tokens.
    const outputs = gaps.filter(({ gapMs }) => gapMs > 0);
    const tokensEach =
      server === 'sglang' ? sum(gaps, ({ count }) => count) / sum(outputs, ({ count }) => count) : 1;
    for (const { gapMs, count } of outputs)
      observe(scrape, gapMs / 1000 / tokensEach, Math.round(count * tokensEach));
  });
}

/** A server records most things when a request finishes, so one that is stuck or cancelled shows nowhere. */
function observeRequests(
  { run, everySeconds }: Recording,
  server: ServerId,
  signal: Exclude<HistogramSignal, 'itl'>,
  observe: Observe,
): void {
  const { count, arrivalMs, startMs, firstTokenMs, finishMs, promptTokens, outputTokens, outcome } =
    run.attempts;
  const receivedMs = (i: number) => arrivalMs[i] + run.scenario.traffic.upstreamMs;
  const valueOf: (i: number) => number = {
    queue: (i: number) => (startMs[i] - receivedMs(i)) / 1000,
    inference: (i: number) => (finishMs[i] - startMs[i]) / 1000,
    validation: () => VALIDATION_SECONDS,
    ttft: (i: number) => (firstTokenMs[i] - receivedMs(i)) / 1000,
    // TGI's mean includes prefill.
    tpot: (i: number) =>
      (server === 'tgi'
        ? (finishMs[i] - startMs[i]) / outputTokens[i]
        : (finishMs[i] - firstTokenMs[i]) / (outputTokens[i] - 1 || 1)) / 1000,
    e2e: (i: number) => (finishMs[i] - receivedMs(i)) / 1000 + (server === 'tgi' ? VALIDATION_SECONDS : 0),
    promptLength: (i: number) => promptTokens[i],
    answerLength: (i: number) => outputTokens[i],
  }[signal];
  const momentMs =
    signal === 'ttft' ? firstTokenMs : signal === 'queue' && server === 'sglang' ? startMs : finishMs;
  for (let i = 0; i < count; i++) {
    const hasHappened =
      momentMs === finishMs
        ? finishMs[i] > 0 && outcome[i] !== OUTCOME.broken
        : momentMs[i] + firstTokenMs[i] > 0;
    if (hasHappened) observe(Math.ceil(momentMs[i] / 1000 / everySeconds), valueOf(i), 1);
  }
}

/** Summed over the fleet. */
export function histogramOf(recording: Recording, server: ServerId, signal: HistogramSignal): Histogram {
  const edges = edgesOf(server, signal);
  const zeros = () => recording.scrapes.map(() => 0);
  const counts = [...edges, Infinity].map(zeros);
  const sums = zeros();
  const observe: Observe = (scrape, value, count) => {
    if (scrape >= sums.length) return;
    counts[bisectLeft(edges, value)][scrape] += count;
    sums[scrape] += value * count;
  };
  if (signal === 'itl') observeGaps(recording, server, observe);
  else {
    observeRequests(recording, server, signal, observe);
    for (const series of [...counts, sums])
      for (let scrape = 1; scrape < series.length; scrape++) series[scrape] += series[scrape - 1];
  }
  counts.forEach(
    (series, bucket) =>
      bucket > 0 && series.forEach((_, scrape) => (series[scrape] += counts[bucket - 1][scrape])),
  );
  return { edges, counts, sums };
}
