import { mean } from 'd3-array';
import { BOT } from '#content/bot.ts';
import { botOnSlots, botServiceMs } from '#content/bot-scenarios.ts';
import { longRunP99Ms } from '#engine/napkin/equal-service.ts';
import { simulate } from '#engine/simulate.ts';
import { latenciesMs } from '#engine/stats/latencies.ts';
import { percentile } from '#engine/stats/percentile.ts';
import { intervalOf } from '#engine/stats/seeds.ts';

const RERUNS = 100;
const FIRST_FRAME_REQUESTS = 30_000;

export const opening = { requests: 200, rate: 2 };

/** The same benchmark, again and again. Long ones arrive a few at a time. */
export function* frames({ requests, rate }: typeof opening) {
  // A margin of traffic, so that every run has its full count.
  const scenarioOf = (seed: number) =>
    botOnSlots(BOT.slots, { rate, seconds: (1.1 * requests + 40) / rate }, seed);
  const trueMs = longRunP99Ms(BOT.slots, rate, botServiceMs());
  const p99sMs: number[] = [];
  const frameOf = () => ({
    scenario: scenarioOf(1),
    p99sMs: [...p99sMs],
    interval: intervalOf(p99sMs),
    meanMs: mean(p99sMs)!,
    trueMs,
  });
  for (let seed = 1; seed <= RERUNS; seed++) {
    p99sMs.push(
      Math.round(percentile(latenciesMs(simulate(scenarioOf(seed)), 'e2eMs').subarray(0, requests), 99)),
    );
    if (seed % Math.ceil(FIRST_FRAME_REQUESTS / requests) === 0 || seed === RERUNS) yield frameOf();
  }
}
