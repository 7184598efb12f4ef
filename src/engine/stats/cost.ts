import { gpuNamed } from '../server/deployment.ts';
import type { StepServer } from '../server/schema.ts';
import type { Run } from '../simulate.ts';

/** For one replica. */
export const dollarsPerHour = (server: StepServer): number =>
  server.gpuCount * (server.dollarsPerGpuHour ?? gpuNamed(server.gpu).dollarsPerHour);

export const dollarsPerMillionTokens = (hourlyDollars: number, tokensPerSecond: number): number =>
  (1e6 * hourlyDollars) / (3600 * tokensPerSecond);

/** A replica is paid for while it starts, and until it has drained. */
export function replicaHours({ members, durationMs }: Run): number {
  return (
    members.reduce(
      (sum, { sinceMs, untilMs }) => sum + Math.max(0, Math.min(untilMs, durationMs) - sinceMs),
      0,
    ) / 3_600_000
  );
}
