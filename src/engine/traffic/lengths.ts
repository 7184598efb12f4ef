import { bisectLeft } from 'd3-array';
import { randomExponential, randomLogNormal } from 'd3-random';
import { MAX_TOKENS_PER_REQUEST } from '../limits.ts';
import type { Random } from '../random.ts';
import type { Length } from './schema.ts';

function sampler(length: Exclude<Length, number>, random: Random): () => number {
  switch (length.kind) {
    case 'lognormal':
      return randomLogNormal.source(random)(Math.log(length.median), length.sigma);
    case 'exponential':
      return randomExponential.source(random)(1 / length.mean);
    case 'uniform':
      return () => Math.floor(length.min + random() * (length.max - length.min + 1));
    case 'percentiles': {
      const percentiles = length.points.map(([percentile]) => percentile);
      return () => {
        const percentile = random() * 100;
        const above = bisectLeft(percentiles, percentile, 1);
        const low = length.points[above - 1];
        const high = length.points[above];
        return low[1] + ((high[1] - low[1]) * (percentile - low[0])) / (high[0] - low[0]);
      };
    }
  }
}

/** Whole tokens, at least one. */
export function drawLengths(length: Length, count: number, random: Random): Int32Array {
  const tokens = new Int32Array(count);
  if (typeof length === 'number') return tokens.fill(length);
  const draw = sampler(length, random);
  const most = ('max' in length && length.max) || MAX_TOKENS_PER_REQUEST;
  for (let i = 0; i < count; i++) {
    tokens[i] = Math.min(most, Math.max(1, Math.round(draw())));
  }
  return tokens;
}
