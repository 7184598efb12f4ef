import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { summarize } from '#engine/stats/summary.ts';
import { settle } from '#views/index.ts';
import { botCapacity } from '../bot-capacity.ts';
import { botOnGpu, lognormal } from '../bot-scenarios.ts';

export const figures = {
  memory: await settle('memory'),
  batching: await settle('batching'),
  pressure: await settle('pressure'),
  tradeoff: await settle('tradeoff'),
  frontier: await settle('frontier'),
};

const underPressure = summarize(simulate(figures.pressure.frame.scenario));
const pressureSeconds = Math.round(underPressure.e2eMs.mean! / 1000);

// Aloud, figures are rounded to tens, and each follows from the one just said.
const toTens = (amount: number) => 10 * Math.round(amount / 10);
const poolGbAloud = toTens(figures.memory.frame.poolBytes / 1e9);
export const fitsAloud = (tokens: number) =>
  toTens((1e9 * poolGbAloud) / (tokens * figures.memory.frame.kvBytesPerToken));

export const facts = {
  fits: figures.memory.frame.fits,
  cardBytes: figures.memory.frame.totalBytes,
  poolGbAloud,
  fitsReserved: (await settle('memory', { allocation: 'reserved' })).frame.fits,
  fitsOlder: (await settle('memory', { model: 'llama-2-13b' })).frame.fits,
  pressure: { seconds: pressureSeconds, inFlight: 3 * pressureSeconds, poolTokens: underPressure.kvTokens! },
  aloneMs: spreadOf(simulate(botOnGpu({ rate: 0.1, seconds: 10, arrivals: 'even' })), 'e2eMs').max,
  idleVariedP99Ms: spreadOf(
    simulate(botOnGpu({ rate: 0.01, seconds: 200_000, outputTokens: lognormal(145, 0.8) })),
    'e2eMs',
  ).p99,
  capacity: botCapacity(),
  breaksAt: figures.frontier.frame.mostRate,
};
