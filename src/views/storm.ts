import { botOnGpu } from '#content/bot-scenarios.ts';
import type { ScenarioInput } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';
import { record } from '#engine/telemetry/recording.ts';
import { userPanels } from './user-panels.ts';

const SECONDS = 360;
const POLICIES = {
  none: { clients: { retries: 0 } },
  immediate: { clients: { backoff: 'immediate' } },
  backoff: { clients: { backoff: 'exponential' } },
  jitter: { clients: { backoff: 'jitter' } },
  budget: { clients: { retryBudget: 0.1 } },
  shedding: { fleet: { maxConcurrent: 80 } },
} satisfies Record<string, Partial<ScenarioInput>>;

export const opening = { policy: 'immediate' as keyof typeof POLICIES, seed: 1 };

export function* frames({ policy, seed }: typeof opening) {
  const { clients, fleet }: Partial<ScenarioInput> = POLICIES[policy];
  const scenario = botOnGpu(
    {
      rate: 10,
      seconds: SECONDS + 40,
      rateChanges: [
        { atSeconds: 60, rate: 30 },
        { atSeconds: 120, rate: 10 },
      ],
    },
    { maxSeqs: 64 },
    { seed, fleet, clients: { timeoutMs: 10_000, retries: 2, backoffMs: 2000, ...clients } },
  );
  yield userPanels(
    record((observers) => simulate(scenario, observers), SECONDS, 10),
    { showsAttempts: true, reach: 90 },
  );
}
