import { BOT } from '#content/bot.ts';
import { botOnSlots } from '#content/bot-scenarios.ts';
import { simulate } from '#engine/simulate.ts';

const QUIET_SECONDS = 5;
const BUSY_SECONDS = 8;

export const opening = { rate: BOT.spikeRate, slots: BOT.slots };

/** A few seconds either side of nine o'clock. Times are from the start of the run. */
export function* frames({ rate, slots }: typeof opening) {
  const { requests } = simulate(
    botOnSlots(slots, {
      rate: BOT.quietRate,
      seconds: QUIET_SECONDS + BUSY_SECONDS,
      rateChanges: [{ atSeconds: QUIET_SECONDS, rate }],
    }),
  );
  const freeAtMs = new Array<number>(slots).fill(0);
  yield {
    nineMs: QUIET_SECONDS * 1000,
    busyMs: BUSY_SECONDS * 1000,
    requests: Array.from(requests.arrivalMs, (arrivalMs, i) => {
      const slot = freeAtMs.findIndex((freeMs) => freeMs <= requests.startMs[i]);
      freeAtMs[slot] = requests.finishMs[i];
      const [sentMs, startMs, finishMs] = [arrivalMs, requests.startMs[i], requests.finishMs[i]].map(
        Math.round,
      );
      return { sentMs, startMs, finishMs, slot };
    }),
  };
}
