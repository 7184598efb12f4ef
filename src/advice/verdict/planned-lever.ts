// When only money helps, the planner may know a cheaper way to spend it than any one lever does.
import type { ScenarioInput } from '#engine/scenario.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { dollarsPerHour } from '#engine/stats/cost.ts';
import { targetsOf } from '#engine/stats/targets.ts';
import { pricedGpus, type Prices, USUAL_CHOICES } from '../plan/choices.ts';
import { changesToFixFleet } from '../plan/fixed-fleet.ts';
import { Planner, type SetUp } from '../plan/plan.ts';
import type { Search } from '../search.ts';
import { describeHardware, describeSettings } from '../set-up-words.ts';
import type { Trial } from '../trial.ts';
import {
  CHECK_QUALITY,
  hasMeasurements,
  type Lever,
  lever,
  LOSES_CALIBRATION,
  move,
} from './levers/lever.ts';

const MOST_GPUS = 64;

function leverOf({ server, changes }: SetUp, from: StepServer): Lever {
  const isSame = (...names: (keyof StepServer)[]) => names.every((name) => server[name] === from[name]);
  const drawbacks = [
    !isSame('weights', 'kvCache') && CHECK_QUALITY,
    hasMeasurements(from) && !isSame('gpu', 'kvTokens') && LOSES_CALIBRATION,
  ];
  const isSameHardware = isSame('gpu', 'gpuCount', 'replicas');
  const action = isSameHardware
    ? `Use ${describeSettings(server)}`
    : `Run ${describeHardware(server)}: ${describeSettings(server)}`;
  const drawback = drawbacks.filter(Boolean).join(' ') || undefined;
  return lever('A plan', isSameHardware ? 'model' : 'hardware', move(action, changes, drawback));
}

/** The cheapest set-up that meets for less than `leastDollarsPerHour`, as a lever. Null if there is none, or no plan can be made. */
export function* plannedLever(
  input: ScenarioInput,
  { scenario }: Trial,
  leastDollarsPerHour: number,
  prices: Prices,
): Search<Lever | null> {
  const { server, fleet } = scenario;
  // A plan would take the credit for what it drops from the fleet.
  if (server.kind === 'slots' || changesToFixFleet(fleet) || targetsOf(scenario).length === 0) return null;
  const weights = server.weights === 'bf16' ? 'fp8' : server.weights;
  const caches = [...new Set([server.kvCache, 'fp8'] as const)];
  let best: SetUp | null = null;
  for (const gpu of pricedGpus(server, { ...USUAL_CHOICES, prices })) {
    const toBeat: number = best?.dollarsPerHour ?? leastDollarsPerHour;
    const price = dollarsPerHour({ ...server, ...gpu, gpuCount: 1 });
    const mostGpus = Math.min(MOST_GPUS, Math.ceil(toBeat / price - 1e-6) - 1);
    if (!(mostGpus >= 1)) continue;
    const cheapest: SetUp | null = yield* new Planner(input, scenario, server).cheapest(gpu, weights, {
      caches,
      mostGpus,
    });
    if (cheapest && cheapest.dollarsPerHour < toBeat) best = cheapest;
  }
  return best && leverOf(best, server);
}
