import { mean, sum } from 'd3-array';
import { OUTCOME } from '../fleet/outcome.ts';
import { deploymentOf } from '../server/deployment.ts';
import type { StepServer } from '../server/schema.ts';
import { histogramOf, type HistogramSignal } from './histograms.ts';
import type { Signal } from './names.ts';
import type { Recording, Scrape } from './recording.ts';

export type ScalarSignal = Exclude<Signal, HistogramSignal>;
export const GAUGES: Signal[] = ['waiting', 'running', 'kv', 'reservedTokens', 'poolTokens'];

export const serving = ({ replicas }: Scrape) =>
  replicas.filter(({ state }) => state === 'ready' || state === 'draining');

/** A gauge or a counter at each scrape, for the whole fleet. */
export function scalarOf(recording: Recording, signal: ScalarSignal): number[] {
  const each = (read: (scrape: Scrape, index: number) => number) => recording.scrapes.map(read);
  const counted = (timer: HistogramSignal) => histogramOf(recording, 'vllm', timer).counts.at(-1)!;
  const poolTokens = () => deploymentOf(recording.run.scenario.server as StepServer).poolTokens;
  switch (signal) {
    case 'waiting':
    case 'running':
      return each(({ replicas }) => sum(replicas, (replica) => replica[signal]));
    case 'kv':
      return each((scrape) => mean(serving(scrape), ({ kvShare }) => kvShare) ?? 0);
    case 'reservedTokens':
      return each((scrape) => Math.round(poolTokens() * sum(serving(scrape), ({ kvShare }) => kvShare)));
    case 'poolTokens':
      return each((scrape) => poolTokens() * serving(scrape).length);
    case 'preemptions':
      return each(({ preemptions }) => preemptions);
    case 'prefixHits':
      return each(({ cachedPromptTokens }) => cachedPromptTokens);
    case 'prefixQueries':
    case 'promptTokens':
      return each(({ startedPromptTokens }) => startedPromptTokens);
    case 'outputTokens': {
      const firstTokens = counted('ttft');
      return each(({ gaps }, i) => firstTokens[i] + sum(gaps, ({ count }) => count));
    }
    case 'received':
      return each(({ deliveredAttempts }) => deliveredAttempts);
    case 'finished':
      return counted('e2e');
    case 'refused':
      return each(({ attemptCounts }) => attemptCounts[OUTCOME.refused]);
  }
}
