// Apart from the schema, so that a figure whose scenario was checked at build time need not load it.
import { MAX_CONCURRENCY, MAX_TOKENS_PER_REQUEST } from './limits.ts';
import type { Scenario, ScenarioInput } from './scenario.ts';
import { gpuNamed } from './server/deployment.ts';
import type { Server, StepServerInput } from './server/schema.ts';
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

/** What each server chooses when it is not told. TGI's budget is its documented fallback. */
function batchLimits({ kind, gpu }: StepServerInput) {
  if (kind === 'tgi') return { maxSeqs: MAX_CONCURRENCY, maxBatchedTokens: 4096 };
  const { memoryGb, family } = gpuNamed(gpu);
  if (memoryGb < 75 || family === 'ampere') return { maxSeqs: 256, maxBatchedTokens: 2048 };
  return { maxSeqs: 1024, maxBatchedTokens: memoryGb < 172 ? 8192 : 16_384 };
}

function serverWithDefaults(server: ScenarioInput['server']): Server {
  if (server.kind === 'slots') return { paramsB: 8, replicas: 1, ...server };
  return {
    gpuCount: 1,
    replicas: 1,
    weights: 'bf16',
    kvCache: 'bf16',
    ...batchLimits(server),
    memoryShare: server.kind === 'tgi' ? 1 : 0.92,
    kvTokens: null,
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
