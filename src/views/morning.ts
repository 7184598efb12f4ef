import { bisectLeft, bisectRight, range } from 'd3-array';
import { BOT } from '#content/bot.ts';
import { botOnSlots, botServiceMs } from '#content/bot-scenarios.ts';
import { capacityPerSecond } from '#engine/napkin/queueing.ts';
import { simulate } from '#engine/simulate.ts';
import { latenciesMs } from '#engine/stats/latencies.ts';
import { percentile } from '#engine/stats/percentile.ts';

const HOUR_MS = 3_600_000;
const WINDOW_MS = 300_000;
const CLOCK = { from: 8, spikeFrom: 9, spikeTo: 10, to: 14 };

export const opening = { slots: BOT.slots, spikeRate: BOT.spikeRate, seed: 1 };

export function* frames({ slots, spikeRate, seed }: typeof opening) {
  const msAt = (hour: number) => (hour - CLOCK.from) * HOUR_MS;
  const hourAt = (ms: number) => CLOCK.from + ms / HOUR_MS;
  const rateChanges = [
    { atSeconds: msAt(CLOCK.spikeFrom) / 1000, rate: spikeRate },
    { atSeconds: msAt(CLOCK.spikeTo) / 1000, rate: BOT.quietRate },
  ];
  const run = simulate(
    botOnSlots(slots, { rate: BOT.quietRate, seconds: msAt(CLOCK.to) / 1000, rateChanges }, seed),
  );
  const { arrivalMs, startMs, count } = run.requests;
  const totalsMs = latenciesMs(run, 'e2eMs');

  const windows = range(0, msAt(CLOCK.to), WINDOW_MS).map((fromMs) => {
    const toMs = fromMs + WINDOW_MS;
    const [first, end] = [bisectLeft(arrivalMs, fromMs), bisectLeft(arrivalMs, toMs)];
    return {
      fromHour: hourAt(fromMs),
      toHour: hourAt(toMs),
      rate: (end - first) / (WINDOW_MS / 1000),
      // First come, first served keeps start times in order.
      waitingAtEnd: Math.max(0, end - bisectRight(startMs, toMs)),
      p99Ms: Math.round(percentile(totalsMs.subarray(first, end), 99)),
    };
  });

  let firstUnqueued = bisectLeft(arrivalMs, msAt(CLOCK.spikeTo));
  while (firstUnqueued < count && startMs[firstUnqueued] > arrivalMs[firstUnqueued]) firstUnqueued++;
  const spike = totalsMs.subarray(
    bisectLeft(arrivalMs, msAt(CLOCK.spikeFrom)),
    bisectLeft(arrivalMs, msAt(CLOCK.spikeTo)),
  );

  yield {
    scenario: run.scenario,
    clock: CLOCK,
    windows,
    capacity: capacityPerSecond(slots, botServiceMs()),
    spikeP99Ms: percentile(spike, 99),
    /** Null if the line outlasts the chart. */
    drainedHour: firstUnqueued < count ? hourAt(arrivalMs[firstUnqueued]) : null,
  };
}
