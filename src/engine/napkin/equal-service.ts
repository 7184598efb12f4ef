// The exact long-run latency of slots with Poisson arrivals and one service time: the M/D/c queue, by Franx's formula.
import { cumsum, sum } from 'd3-array';

const LONGEST_LINE = 200;
const MOST_ARRIVALS = 40;
const SETTLING_ROUNDS = 1000;

function poissonChances(mean: number, count: number): number[] {
  const chances = [Math.exp(-mean)];
  for (let n = 1; n < count; n++) chances.push((chances[n - 1] * mean) / n);
  return chances;
}

/** The chance of each length of line. One service time later, all who held a slot have gone, and others have come. */
function lineChances(slots: number, arrivalsPerService: number): Float64Array {
  const arrivals = poissonChances(arrivalsPerService, MOST_ARRIVALS);
  let line = Float64Array.of(1);
  for (let round = 0; round < SETTLING_ROUNDS; round++) {
    const next = new Float64Array(LONGEST_LINE + 1);
    for (let waiting = 0; waiting < line.length; waiting++) {
      for (let come = 0; come < MOST_ARRIVALS; come++)
        next[Math.min(LONGEST_LINE, Math.max(0, waiting + come - slots))] += line[waiting] * arrivals[come];
    }
    line = next;
  }
  return line;
}

/** To the millisecond, for up to 8 slots that are at most 90% busy. */
export function longRunP99Ms(slots: number, rate: number, serviceMs: number): number {
  const arrivalsPerService = (rate * serviceMs) / 1000;
  const lineAtMost = cumsum(lineChances(slots, arrivalsPerService));
  const chanceOfWaitWithin = (waitMs: number) => {
    const services = Math.floor(waitMs / serviceMs) + 1;
    const starts = services * slots;
    const arrivals = poissonChances(arrivalsPerService * (services - waitMs / serviceMs), starts);
    return sum(arrivals, (chance, come) => chance * (lineAtMost[starts - come - 1] ?? 1));
  };
  let waitMs = 0;
  while (chanceOfWaitWithin(waitMs) < 0.99) waitMs++;
  return waitMs + serviceMs;
}
