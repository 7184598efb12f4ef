import { range } from 'd3-array';
import { BOT } from '#content/bot.ts';
import { botOnSlots } from '#content/bot-scenarios.ts';
import { simulate } from '#engine/simulate.ts';
import { latenciesMs } from '#engine/stats/latencies.ts';

export const opening = { targetMs: BOT.targetP99Ms };

const runs = range(0.2, 3.3, 0.1).map((rate) => {
  const run = simulate(botOnSlots(BOT.slots, { rate, seconds: 3600 }));
  return { rate, totalsMs: latenciesMs(run, 'e2eMs'), seconds: run.durationMs / 1000 };
});

export function* frames({ targetMs }: typeof opening) {
  yield {
    scenario: { ...botOnSlots(BOT.slots, { rate: 2, seconds: 3600 }), targets: { e2eMs: targetMs } },
    points: runs.map(({ rate, totalsMs, seconds }) => ({
      rate,
      throughput: totalsMs.length / seconds,
      goodput: totalsMs.filter((ms) => ms <= targetMs).length / seconds,
    })),
  };
}
