import { BOT } from '#content/bot.ts';
import { botOnSlots } from '#content/bot-scenarios.ts';
import { simulate } from '#engine/simulate.ts';
import { inLanes } from './lanes.ts';

const QUIET_SECONDS = 5;
const BUSY_SECONDS = 8;

export const opening = { rate: BOT.spikeRate, slots: BOT.slots };

/** A few seconds either side of nine o'clock. Times are from the start of the run. */
export function* frames({ rate, slots }: typeof opening) {
  const scenario = botOnSlots(slots, {
    rate: BOT.quietRate,
    seconds: QUIET_SECONDS + BUSY_SECONDS,
    rateChanges: [{ atSeconds: QUIET_SECONDS, rate }],
  });
  yield {
    scenario,
    nineMs: QUIET_SECONDS * 1000,
    busyMs: BUSY_SECONDS * 1000,
    requests: inLanes(simulate(scenario).requests, slots),
  };
}
