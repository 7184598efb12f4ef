// Apart from the schema, so that a figure whose scenario was checked at build time need not load it.
import { MAX_TOKENS_PER_REQUEST } from './limits.ts';
import type { Scenario, ScenarioInput } from './scenario.ts';
import { batchDefaultsOf } from './server/batch-defaults.ts';
import type { Server } from './server/schema.ts';
import { PRESETS } from './traffic/presets.ts';
import type { Traffic, TrafficInput } from './traffic/schema.ts';

export const SCENARIO_VERSION = 1;

function trafficWithDefaults(traffic: TrafficInput): Traffic {
  const always = { maxTokens: MAX_TOKENS_PER_REQUEST, upstreamMs: 0 };
  if (traffic.kind === 'trace') return { ...always, ...traffic };
  const { preset = 'retrieval', ...given } = traffic;
  const generated = { ...always, ...PRESETS[preset], sharedPrefix: null };
  return given.kind === 'closed'
    ? { ...generated, ...given }
    : { ...generated, arrivals: 'poisson', gapCv: 3, rateChanges: [], ...given };
}

function serverWithDefaults(server: ScenarioInput['server']): Server {
  if (server.kind === 'slots') return { paramsB: 8, replicas: 1, ...server };
  return {
    gpuCount: 1,
    replicas: 1,
    weights: 'bf16',
    kvCache: 'bf16',
    ...batchDefaultsOf(server),
    memoryShare: server.kind === 'tgi' ? 0.9 : 0.92,
    kvTokens: null,
    maxContextTokens: null,
    prefixCaching: true,
    dollarsPerGpuHour: null,
    efficiency: {},
    ...server,
    speculation: server.speculation ? { draftCost: 0.05, ...server.speculation } : null,
  };
}

export const withDefaults = (input: ScenarioInput): Scenario => ({
  version: SCENARIO_VERSION,
  seed: input.seed ?? 1,
  ...(input.note && { note: input.note }),
  traffic: trafficWithDefaults(input.traffic),
  server: serverWithDefaults(input.server),
  clients: {
    timeoutMs: null,
    cancels: true,
    retries: 0,
    backoff: 'jitter',
    backoffMs: 500,
    retryBudget: null,
    ...input.clients,
  },
  fleet: {
    routing: 'round-robin',
    maxConcurrent: null,
    maxPromptTokens: null,
    streamFailureShare: 0,
    faults: [],
    ...input.fleet,
    autoscaler: input.fleet?.autoscaler
      ? { minReplicas: 1, coldStartSeconds: 120, ...input.fleet.autoscaler }
      : null,
  },
  targets: input.targets ?? {},
});
