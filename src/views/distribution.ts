import { BOT } from '#content/bot.ts';
import { botOnSlots, lognormal } from '#content/bot-scenarios.ts';
import { simulate } from '#engine/simulate.ts';
import { latenciesMs, spreadOf } from '#engine/stats/latencies.ts';

const REQUESTS = 600;
const SIGMA = 0.8;

export const opening = { lengths: 'varied' as 'equal' | 'varied', rate: 1.5 };

export function* frames({ lengths, rate }: typeof opening) {
  // The same mean either way.
  const outputTokens =
    lengths === 'equal'
      ? BOT.outputTokens
      : lognormal(Math.round(BOT.outputTokens / Math.exp(SIGMA ** 2 / 2)), SIGMA);
  const scenario = botOnSlots(BOT.slots, { rate, seconds: REQUESTS / rate, outputTokens });
  const run = simulate(scenario);
  yield {
    scenario,
    totalsMs: Array.from(latenciesMs(run, 'e2eMs'), Math.round),
    spread: spreadOf(run, 'e2eMs'),
  };
}
