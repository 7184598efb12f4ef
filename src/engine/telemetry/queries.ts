import { histogramOf, type HistogramSignal } from './histograms.ts';
import type { ServerId } from './names.ts';
import { histogramQuantile, rate } from './promql.ts';
import type { Recording } from './recording.ts';

export const WINDOW_SCRAPES = 4;

/** `rate(counter[window])` at every scrape but the first. */
export const ratesOf = ({ everySeconds }: Recording, counter: number[]): number[] =>
  counter
    .slice(1)
    .map((_, i) => rate(counter, everySeconds, (i + 1) * everySeconds, WINDOW_SCRAPES * everySeconds));

export function ratioOf(recording: Recording, part: number[], whole: number[]): number[] {
  const wholeRates = ratesOf(recording, whole);
  return ratesOf(recording, part).map((partRate, i) => partRate / wholeRates[i]);
}

export function meansOf(recording: Recording, server: ServerId, signal: HistogramSignal): number[] {
  const { sums, counts } = histogramOf(recording, server, signal);
  return ratioOf(recording, sums, counts.at(-1)!);
}

/** One series for each of `qs`. */
export function quantilesOf(
  recording: Recording,
  server: ServerId,
  signal: HistogramSignal,
  ...qs: number[]
): number[][] {
  const { edges, counts } = histogramOf(recording, server, signal);
  const rates = counts.map((series) => ratesOf(recording, series));
  return qs.map((q) =>
    rates[0].map((_, i) =>
      histogramQuantile(
        q,
        edges,
        rates.map((series) => series[i]),
      ),
    ),
  );
}
