import type { Requests } from '#engine/traffic/requests.ts';

/** Gives each request the first slot that is free when it starts. */
export function inLanes({ arrivalMs, startMs, finishMs }: Requests, slots: number) {
  const freeAtMs = new Array<number>(slots).fill(0);
  return Array.from(arrivalMs, (sentMs, i) => {
    const slot = freeAtMs.findIndex((freeMs) => freeMs <= startMs[i]);
    freeAtMs[slot] = finishMs[i];
    return {
      sentMs: Math.round(sentMs),
      startMs: Math.round(startMs[i]),
      finishMs: Math.round(finishMs[i]),
      slot,
    };
  });
}
