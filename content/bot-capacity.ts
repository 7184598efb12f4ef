import type { StepServerInput } from '#engine/server/schema.ts';
import { simulate } from '#engine/simulate.ts';
import { botOnGpu } from './bot-scenarios.ts';

/** The requests a second that one replica of the bot finishes when it is never short of work. */
export function botCapacity(server: Partial<StepServerInput> = {}): number {
  const flatOut = simulate(botOnGpu({ rate: 100, seconds: 50 }, server));
  return (1000 * flatOut.requests.count) / flatOut.durationMs;
}
