import { expect } from 'vitest';
import { parseScenario } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';

export const run = (traffic, server, seed = 1, rest = {}) =>
  simulate(parseScenario({ seed, traffic, server, ...rest }));

export const seeds = (count) => Array.from({ length: count }, (_, i) => i + 1);

/** Within a share of the expected value. */
export function expectNear(actual, expected, share) {
  expect(Math.abs(actual - expected), `${actual} against ${expected}`).toBeLessThanOrEqual(
    share * Math.abs(expected),
  );
}
