// What might be changed. Nothing here says what helps: try-levers.ts finds that out by running each one.
import { max, range } from 'd3-array';
import { OUTCOME } from '#engine/fleet/outcome.ts';
import { GPUS } from '#engine/hardware/gpus.ts';
import { WEIGHT_BYTES, type Weights } from '#engine/hardware/precisions.ts';
import type { Scenario } from '#engine/scenario.ts';
import { askedTokens, statedContextTokens } from '#engine/server/context-limit.ts';
import { gpuNamed, modelNamed } from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { percentile } from '#engine/stats/percentile.ts';
import type { Requests } from '#engine/traffic/requests.ts';
import { formatCount, formatMs, formatNumber, formatPercent } from '#text/format.ts';
import type { Changes } from '../changes.ts';
import { gpusToTry, USUAL_CHOICES } from '../plan/choices.ts';

/** In the order that they are recommended. The last is a change outside the server. */
export const LEVER_KINDS = ['setting', 'repair', 'model', 'hardware', 'product'] as const;

export interface Move {
  /** As an order: "Set the chunk size to 512". */
  action: string;
  changes: Changes;
  /** What it costs besides money. */
  drawback?: string;
}

export interface Lever {
  name: string;
  kind: (typeof LEVER_KINDS)[number];
  /** The mildest first. */
  moves: Move[];
}

const CHUNKS = [128, 256, 384, 512, 768, 1024, 2048, 4096, 8192, 16_384];
const BATCHES = [4, 8, 16, 32, 64, 128, 256, 512, 1024];
const MOST_GROWTH = 8;

const lever = (name: string, kind: Lever['kind'], ...moves: (Move | false)[]): Lever => ({
  name,
  kind,
  moves: moves.filter((move) => move !== false),
});
const move = (action: string, changes: Changes, drawback?: string): Move => ({ action, changes, drawback });

const nearestFirst = (values: number[], now: number) =>
  values
    .filter((value) => value !== now)
    .sort((a, b) => Math.abs(Math.log(a / now)) - Math.abs(Math.log(b / now)));

/** One more at a time, and then in steps of about an eighth. */
function countsAbove(now: number): number[] {
  const counts = [now + 1];
  while (counts.at(-1)! < MOST_GROWTH * now) counts.push(counts.at(-1)! + Math.ceil(counts.at(-1)! / 8));
  return counts;
}

function settingLevers(server: StepServer, { prefixes }: Requests): Lever[] {
  return [
    lever(
      'Chunk size',
      'setting',
      ...nearestFirst(CHUNKS, server.maxBatchedTokens).map((maxBatchedTokens) =>
        move(`Set the chunk size to ${formatNumber(maxBatchedTokens)}`, { server: { maxBatchedTokens } }),
      ),
    ),
    lever(
      'Batch limit',
      'setting',
      ...nearestFirst(BATCHES, server.maxSeqs).map((maxSeqs) =>
        move(`Set the batch limit to ${formatNumber(maxSeqs)}`, { server: { maxSeqs } }),
      ),
    ),
    lever(
      'Prefix caching',
      'setting',
      !server.prefixCaching &&
        prefixes !== null &&
        move('Turn prefix caching on', { server: { prefixCaching: true } }),
    ),
    lever(
      'Share of memory',
      'setting',
      server.kvTokens === null &&
        server.memoryShare < 0.9 &&
        move('Give the server 90% of the GPU’s memory', { server: { memoryShare: 0.9 } }),
    ),
    lever(
      'Scheduler',
      'repair',
      server.kind !== 'vllm' &&
        move('Move to vLLM’s scheduler', { server: { kind: 'vllm' } }, 'A change of server.'),
    ),
  ];
}

function modelLevers({ weights, kvCache, kvTokens, speculation, kind }: StepServer): Lever[] {
  const checkQuality = 'Check the answers’ quality.';
  const smaller = (Object.keys(WEIGHT_BYTES) as Weights[]).filter(
    (each) => WEIGHT_BYTES[each] < WEIGHT_BYTES[weights] || (each === 'fp8' && weights !== 'fp8'),
  );
  return [
    lever(
      'An fp8 cache',
      'model',
      kvCache !== 'fp8' &&
        move(
          'Use an fp8 cache',
          { server: { kvCache: 'fp8', kvTokens: kvTokens && 2 * kvTokens } },
          checkQuality,
        ),
    ),
    lever(
      'Weights',
      'model',
      ...smaller.map((each) => move(`Use ${each} weights`, { server: { weights: each } }, checkQuality)),
    ),
    speculation
      ? lever('Speculation', 'setting', move('Turn speculation off', { server: { speculation: null } }))
      : lever(
          'Speculation',
          'product',
          kind !== 'tgi' &&
            move(
              'Speculate with 3 drafts',
              { server: { speculation: { drafts: 3, acceptance: 0.7 } } },
              'Needs a draft model, and assumes that 70% of its drafts are accepted.',
            ),
        ),
  ];
}

function contextLevers(
  server: StepServer,
  maxTokens: number,
  { promptTokens, outputTokens }: Requests,
): Lever[] {
  const longest = max(promptTokens, (tokens, i) => askedTokens(tokens, outputTokens[i], maxTokens))!;
  const own = modelNamed(server.model).contextTokens ?? Infinity;
  const stated = statedContextTokens(server);
  const enough = 2 ** Math.ceil(Math.log2(longest));
  return [
    lever(
      'Context limit',
      'setting',
      stated < Math.min(own, longest) &&
        move('Raise the context limit to the model’s own', { server: { maxContextTokens: null } }),
    ),
    lever(
      'A longer context',
      'product',
      Math.max(stated, own) < longest &&
        move(
          `Allow a context of ${formatCount(enough, 'token')}`,
          { server: { maxContextTokens: enough } },
          `Needs a checkpoint made for that length: this one stops at ${formatNumber(own)}.`,
        ),
    ),
  ];
}

function hardwareLevers(server: StepServer): Lever[] {
  const { gpu, gpuCount, kvTokens, efficiency } = server;
  const isMeasured = kvTokens !== null || Object.keys(efficiency).length > 0;
  const faster = gpusToTry(gpu, USUAL_CHOICES).filter(
    (id) => GPUS[id].bandwidthGbPerS > gpuNamed(gpu).bandwidthGbPerS,
  );
  return [
    lever(
      'More GPUs in a replica',
      'hardware',
      ...[2, 4, 8]
        .filter((count) => count > gpuCount)
        .map((count) =>
          move(`Give each replica ${count} GPUs`, {
            server: { gpuCount: count, kvTokens: kvTokens && Math.floor((kvTokens * count) / gpuCount) },
          }),
        ),
    ),
    lever(
      'A faster GPU',
      'hardware',
      ...faster.map((id) =>
        move(
          `Move to the ${GPUS[id].name}`,
          { server: { gpu: id } },
          isMeasured
            ? 'Your calibration or pool size does not carry over, and may be part of the gain.'
            : undefined,
        ),
      ),
    ),
  ];
}

function fleetLevers({ server, fleet }: Scenario, { prefixes }: Requests): Lever[] {
  const { autoscaler, routing, maxConcurrent, maxPromptTokens, streamFailureShare, faults } = fleet;
  const without = (name: string, kind: (typeof faults)[number]['kind'], action: string, drawback: string) =>
    lever(
      name,
      'repair',
      faults.some((fault) => fault.kind === kind) &&
        move(action, { fleet: { faults: faults.filter((fault) => fault.kind !== kind) } }, drawback),
    );
  const isFleet = server.replicas > 1 || autoscaler !== null;
  return [
    lever(
      'Routing',
      'setting',
      isFleet &&
        routing !== 'least-load' &&
        move('Route to the least loaded replica', { fleet: { routing: 'least-load' } }),
      isFleet &&
        routing !== 'prefix-affinity' &&
        prefixes !== null &&
        move('Route by prefix', { fleet: { routing: 'prefix-affinity' } }),
    ),
    lever(
      'Most in flight',
      'setting',
      ...(maxConcurrent === null ? [] : [1.5, 2, 4, 8, 16, 64]).map((factor) => {
        const limit = Math.ceil(factor * maxConcurrent!);
        return move(`Allow ${formatNumber(limit)} in flight`, { fleet: { maxConcurrent: limit } });
      }),
    ),
    lever(
      'Longest prompt',
      'setting',
      maxPromptTokens !== null &&
        move('Lift the limit on a prompt’s length', { fleet: { maxPromptTokens: null } }),
    ),
    without('The slow card', 'slow-clocks', 'Cool or replace the slow card', 'A repair.'),
    without('The lost replica', 'lost-replica', 'Stop the replica from failing', 'A repair.'),
    without(
      'The cold cache',
      'cold-cache',
      'Keep the shared prefixes from changing',
      'A change to how prompts are released.',
    ),
    lever(
      'Broken streams',
      'product',
      streamFailureShare > 0 &&
        move(
          'Stop streams from breaking',
          { fleet: { streamFailureShare: 0 } },
          'Find the fault: a proxy’s timeout, say.',
        ),
    ),
    lever(
      'More replicas',
      'hardware',
      ...countsAbove(autoscaler?.minReplicas ?? server.replicas).map((replicas) =>
        autoscaler
          ? move(`Keep at least ${formatCount(replicas, 'replica')} running`, {
              server: { replicas: Math.max(replicas, server.replicas) },
              fleet: {
                autoscaler: {
                  ...autoscaler,
                  minReplicas: replicas,
                  maxReplicas: Math.max(replicas, autoscaler.maxReplicas),
                },
              },
            })
          : move(`Run ${formatCount(replicas, 'replica')}`, { server: { replicas } }),
      ),
    ),
  ];
}

function clientLevers({ clients }: Scenario, { outcome }: Requests): Lever[] {
  const { timeoutMs, cancels, retries, retryBudget } = clients;
  const isWorthRetrying = outcome.includes(OUTCOME.refused) || outcome.includes(OUTCOME.dropped);
  return [
    lever(
      'Cancelling',
      'setting',
      timeoutMs !== null &&
        !cancels &&
        move('Cancel work when its client leaves', { clients: { cancels: true } }),
    ),
    lever(
      'Retries',
      'setting',
      retries > 0 &&
        (retryBudget ?? Infinity) > 0.1 &&
        move('Hold retries to a tenth of requests', { clients: { retryBudget: 0.1 } }),
      retries > 0 && move('Stop retrying', { clients: { retries: 0 } }),
      retries === 0 &&
        isWorthRetrying &&
        move('Retry twice, with jitter', { clients: { retries: 2, backoff: 'jitter' } }),
    ),
    lever(
      'Timeout',
      'product',
      ...(timeoutMs === null ? [] : [2, 4, 8]).map((factor) =>
        move(
          `Wait ${formatMs(factor * timeoutMs!)} before giving up`,
          { clients: { timeoutMs: factor * timeoutMs! } },
          'Users wait longer.',
        ),
      ),
    ),
  ];
}

function trafficLevers({ traffic }: Scenario, { outputTokens }: Requests): Lever[] {
  const caps = [...new Set([100, 99, 95, 90].map((p) => Math.ceil(percentile(outputTokens, p))))];
  const cutShare = (cap: number) =>
    outputTokens.filter((tokens) => tokens > cap).length / outputTokens.length;
  return [
    lever(
      'Time before the server',
      'product',
      ...(traffic.upstreamMs > 0 ? range(3, -1, -1) : []).map((quarters) => {
        const upstreamMs = Math.floor((traffic.upstreamMs * quarters) / 4);
        return move(
          `Cut the time before the server to ${formatMs(upstreamMs)}`,
          { traffic: { upstreamMs } },
          'Work on the network, retrieval or guards.',
        );
      }),
    ),
    lever(
      'max_tokens',
      'product',
      ...caps.map(
        (maxTokens) =>
          maxTokens < traffic.maxTokens &&
          move(
            `Cap answers at ${formatCount(maxTokens, 'token')}`,
            { traffic: { maxTokens } },
            cutShare(maxTokens) > 0
              ? `Cuts ${formatPercent(cutShare(maxTokens), 1)} of answers short.`
              : 'Cuts any longer answer short.',
          ),
      ),
    ),
  ];
}

/** `requests` are those of one run of the scenario. */
export function leversFor(scenario: Scenario, requests: Requests): Lever[] {
  const { server } = scenario;
  return [
    ...(server.kind === 'slots'
      ? [
          lever(
            'More slots',
            'hardware',
            ...countsAbove(server.slots).map((slots) =>
              move(`Use ${formatCount(slots, 'slot')}`, { server: { slots } }),
            ),
          ),
        ]
      : [
          ...settingLevers(server, requests),
          ...modelLevers(server),
          ...contextLevers(server, scenario.traffic.maxTokens, requests),
          ...hardwareLevers(server),
        ]),
    ...fleetLevers(scenario, requests),
    ...clientLevers(scenario, requests),
    ...trafficLevers(scenario, requests),
  ].filter(({ moves }) => moves.length > 0);
}
