import type { ScenarioInput } from '#engine/scenario.ts';
import { changeServer } from '#engine/server/change-server.ts';
import type { StepServerInput } from '#engine/server/schema.ts';

/** What a lever or a plan alters. It is plain data, so that the page applies exactly what was tried. */
export interface Changes {
  server?: Partial<StepServerInput> | { slots: number };
  fleet?: ScenarioInput['fleet'];
  clients?: ScenarioInput['clients'];
  traffic?: Pick<ScenarioInput['traffic'], 'maxTokens' | 'upstreamMs'>;
}

export function withChanges(
  input: ScenarioInput,
  { server, fleet, clients, traffic }: Changes,
): ScenarioInput {
  return {
    ...input,
    traffic: { ...input.traffic, ...traffic },
    server:
      input.server.kind === 'slots'
        ? ({ ...input.server, ...server } as typeof input.server)
        : changeServer(input.server, (server ?? {}) as Partial<StepServerInput>),
    ...(fleet && { fleet: { ...input.fleet, ...fleet } }),
    ...(clients && { clients: { ...input.clients, ...clients } }),
  };
}

export function bothChanges(first: Changes, second: Changes): Changes {
  const parts = Object.keys({ ...first, ...second }) as (keyof Changes)[];
  return Object.fromEntries(parts.map((part) => [part, { ...first[part], ...second[part] }]));
}
