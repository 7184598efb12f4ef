import { randomExponential, randomGamma } from 'd3-random';
import type { Random } from '../random.ts';
import type { OpenTraffic } from './schema.ts';

function steadyPeriods({ rate, seconds, rateChanges }: OpenTraffic) {
  const starts = [{ atSeconds: 0, rate }, ...rateChanges].filter((start) => start.atSeconds < seconds);
  return starts.map((start, i) => ({
    ...start,
    requests: start.rate * ((starts[i + 1]?.atSeconds ?? seconds) - start.atSeconds),
  }));
}

export function expectedArrivals(traffic: OpenTraffic): number {
  return steadyPeriods(traffic).reduce((sum, period) => sum + period.requests, 0);
}

function gapsOfMeanOne({ arrivals, gapCv }: OpenTraffic, random: Random): () => number {
  if (arrivals === 'even') return () => 1;
  if (arrivals === 'bursty') return randomGamma.source(random)(1 / gapCv ** 2, gapCv ** 2);
  return randomExponential.source(random)(1);
}

/** The clock starts part-way through a gap, and more often a long one. A fresh gap would open most runs with a burst. */
function firstPosition({ arrivals, gapCv }: OpenTraffic, random: Random): number {
  if (arrivals === 'even') return 0;
  if (arrivals === 'bursty') return random() * randomGamma.source(random)(1 + 1 / gapCv ** 2, gapCv ** 2)();
  return randomExponential.source(random)(1)();
}

/**
 * Arrivals are drawn at one a second and then stretched onto the clock, so a change of rate
 * squeezes the same pattern instead of dealing a new one.
 */
export function drawArrivalsMs(traffic: OpenTraffic, random: Random): Float64Array {
  const nextGap = gapsOfMeanOne(traffic, random);
  let arrivalsMs = new Float64Array(Math.ceil(expectedArrivals(traffic) * 1.02) + 64);
  let count = 0;
  let position = firstPosition(traffic, random);

  for (const { atSeconds, rate, requests } of steadyPeriods(traffic)) {
    // The margin keeps 1.1 × 100 = 110.00000000000001 from admitting a 111th even arrival.
    for (; position < requests - 1e-9; position += nextGap()) {
      if (count === arrivalsMs.length) {
        const full = arrivalsMs;
        arrivalsMs = new Float64Array(count * 2);
        arrivalsMs.set(full);
      }
      // Whole microseconds, so that a last-bit difference in Math.log cannot change a result.
      arrivalsMs[count++] = Math.round((atSeconds + position / rate) * 1e6) / 1e3;
    }
    position = Math.max(0, position - requests);
  }
  return arrivalsMs.subarray(0, count);
}
