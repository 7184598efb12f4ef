import { sum } from 'd3-array';
import { BOT_SERVER, lognormal } from '#content/bot-scenarios.ts';
import { scenarioOf } from '#content/scenario-of.ts';
import { simulate } from '#engine/simulate.ts';
import { inLanes } from './lanes.ts';

const REQUESTS = 24;

export const opening = { lengths: 'varied' as 'equal' | 'varied', slots: 4, seed: 1 };

/** The same waiting requests, served both ways. */
export function* frames({ lengths, slots, seed }: typeof opening) {
  const traffic = {
    kind: 'closed',
    concurrency: REQUESTS,
    requests: REQUESTS,
    promptTokens: 200,
    outputTokens: lengths === 'equal' ? 200 : lognormal(145, 0.8),
  } as const;
  const [fixed, continuous] = (['static', 'vllm'] as const).map((kind) => {
    const scenario = scenarioOf({ seed, traffic, server: { ...BOT_SERVER, kind, maxSeqs: slots } });
    const { requests, durationMs } = simulate(scenario);
    const lanes = inLanes(requests, slots);
    return {
      scenario,
      lanes,
      durationMs,
      idleShare: 1 - sum(lanes, (lane) => lane.finishMs - lane.startMs) / (slots * durationMs),
    };
  });
  yield { fixed, continuous };
}
