import { BOT } from '#content/bot.ts';
import { botOnSlots, botServiceMs } from '#content/bot-scenarios.ts';
import { simulate } from '#engine/simulate.ts';
import { latenciesMs, spreadOf } from '#engine/stats/latencies.ts';

const REQUESTS = 300;

export const opening = { rate: 1.5 };

/** A few hundred requests, one by one, and the percentiles that sum them up. */
export function* frames({ rate }: typeof opening) {
  const run = simulate(botOnSlots(BOT.slots, { rate, seconds: REQUESTS / rate }));
  yield {
    scenario: run.scenario,
    serviceMs: botServiceMs(),
    totalsMs: Array.from(latenciesMs(run, 'e2eMs'), Math.round),
    spread: spreadOf(run, 'e2eMs'),
  };
}
