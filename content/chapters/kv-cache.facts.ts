import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { settle } from '#views/index.ts';
import { botOnGpu, lognormal } from '../bot-scenarios.ts';

export const figures = {
  memory: await settle('memory'),
  batching: await settle('batching'),
  pressure: await settle('pressure'),
  tradeoff: await settle('tradeoff'),
  frontier: await settle('frontier'),
};

const flatOut = simulate(botOnGpu({ rate: 100, seconds: 50 }));

export const facts = {
  fits: figures.memory.frame.fits,
  fitsReserved: (await settle('memory', { allocation: 'reserved' })).frame.fits,
  fitsOlder: (await settle('memory', { model: 'llama-2-13b' })).frame.fits,
  aloneMs: spreadOf(simulate(botOnGpu({ rate: 0.1, seconds: 10, arrivals: 'even' })), 'e2eMs').max,
  idleVariedP99Ms: spreadOf(
    simulate(botOnGpu({ rate: 0.01, seconds: 200_000, outputTokens: lognormal(145, 0.8) })),
    'e2eMs',
  ).p99,
  capacity: (1000 * flatOut.requests.count) / flatOut.durationMs,
  breaksAt: figures.frontier.frame.mostRate,
};
