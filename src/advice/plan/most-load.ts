import { expectedRequests } from '#engine/check-scenario.ts';
import type { Scenario } from '#engine/scenario.ts';
import { highestRate } from '#engine/sizing.ts';
import type { TraceRow } from '#engine/traffic/schema.ts';
import { finish } from '../search.ts';
import { Trial } from '../trial.ts';

const [LEAST_FACTOR, MOST_FACTOR, MOST_REQUESTS] = [1 / 32, 64, 2_000_000];

/** The same requests, arriving `factor` times as fast. A heavier load runs no shorter, or it would flatter. */
function loaded(scenario: Scenario, factor: number): Scenario {
  const { traffic } = scenario;
  if (traffic.kind === 'trace')
    return {
      ...scenario,
      traffic: {
        ...traffic,
        requests: traffic.requests.map((row) => row.with(0, row[0] / factor) as TraceRow),
      },
    };
  if (traffic.kind === 'closed') return scenario;
  const stretch = Math.max(1, 1 / factor);
  const rateChanges = traffic.rateChanges.map(({ atSeconds, rate }) => ({
    atSeconds: atSeconds * stretch,
    rate: rate * factor,
  }));
  return {
    ...scenario,
    traffic: { ...traffic, rate: traffic.rate * factor, seconds: traffic.seconds * stretch, rateChanges },
  };
}

/** The most times its own load under which a scenario meets its targets, or 0. `isCeiling` if it may take more. */
export function mostLoadOf(scenario: Scenario): { factor: number; isCeiling: boolean } {
  const ceiling = Math.min(MOST_FACTOR, Math.max(2, MOST_REQUESTS / expectedRequests(scenario.traffic)));
  const meets = (factor: number) => finish(new Trial(loaded(scenario, factor)).firstFailure()) === null;
  const factor = meets(1) ? highestRate(1, ceiling, meets) : highestRate(LEAST_FACTOR, 1, meets);
  return { factor, isCeiling: factor > 0.95 * ceiling };
}
