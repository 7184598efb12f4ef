export const capacityPerSecond = (slots: number, serviceMs: number): number => slots / (serviceMs / 1000);

/** Little's law: the mean number of requests inside any boundary that they all leave again. */
export const meanInFlight = (rate: number, meanMs: number): number => (rate * meanMs) / 1000;

/** Load over capacity. At 1 and above the queue grows for as long as the load lasts. */
export const utilisation = (rate: number, slots: number, serviceMs: number): number =>
  meanInFlight(rate, serviceMs) / slots;

/** Requests left waiting after `seconds` of overload, ignoring randomness. */
export const backlogAfter = (seconds: number, rate: number, capacity: number): number =>
  Math.max(0, rate - capacity) * seconds;

/** Erlang C: the chance that a Poisson arrival finds every slot busy. Exact for exponential service. */
export function chanceOfWaiting(rate: number, slots: number, serviceMs: number): number {
  const offered = meanInFlight(rate, serviceMs);
  if (offered >= slots) return 1;
  // Erlang B by its recurrence, which needs no factorial and so cannot overflow.
  let blocked = 1;
  for (let n = 1; n <= slots; n++) blocked = (offered * blocked) / (n + offered * blocked);
  return blocked / (1 - (offered / slots) * (1 - blocked));
}
