import { memoryOf } from '#engine/server/deployment.ts';
import type { StepServer, StepServerInput } from '#engine/server/schema.ts';
import { botOnGpu } from './bot-scenarios.ts';

/** The simulator's own memory figures for a replica under vLLM's defaults, in whole gigabytes. */
export function memoryGbOf(server: Partial<StepServerInput>) {
  const { usableBytes, poolBytes } = memoryOf(botOnGpu({ rate: 1, seconds: 1 }, server).server as StepServer);
  return { usableGb: Math.round(usableBytes / 1e9), poolGb: Math.round(poolBytes / 1e9) };
}
