import { cross } from 'd3-array';
import accuracy from '#content/accuracy.json' with { type: 'json' };
import { expectedRequests } from '#engine/check-scenario.ts';
import type { GpuId } from '#engine/hardware/gpus.ts';
import type { Weights } from '#engine/hardware/precisions.ts';
import { frontierOf, type Option, passingStrain, tryServers } from '#engine/plan.ts';
import type { Scenario } from '#engine/scenario.ts';
import { memoryOf } from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { highestRate } from '#engine/sizing.ts';
import { targetsOf } from '#engine/stats/targets.ts';
import type { TraceRow } from '#engine/traffic/schema.ts';
import { InputError } from '#text/input-error.ts';
import { type Lab, scenarioIn } from './lab.ts';

const REPLICAS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32, 48, 64];
/** Batch limit and chunk size: one for smooth streams, one for throughput. */
const BATCHES = [
  [64, 512],
  [256, 2048],
];

/** With no lab there is nothing to do, which is how a search is cancelled. */
export const opening = {
  lab: null as Lab | null,
  prices: { l40s: 1.2, a100: 1.8, h100: 3, h200: 4, b200: 6 } as Partial<Record<GpuId, number>>,
  weights: ['bf16', 'fp8'] as Weights[],
  mostGpus: 8,
};

export function serversFor(
  base: StepServer,
  { prices, weights, mostGpus }: Omit<typeof opening, 'lab'>,
): StepServer[] {
  const sizes = cross([1, 2, 4, 8], REPLICAS).filter(
    ([gpuCount, replicas]) => gpuCount * replicas <= mostGpus,
  );
  const batches = [
    ...new Map(
      [...BATCHES, [base.maxSeqs, base.maxBatchedTokens]].map((pair) => [String(pair), pair]),
    ).values(),
  ];
  return cross(Object.entries(prices), weights).flatMap(([[gpu, dollarsPerGpuHour], precision]) =>
    cross(sizes, batches)
      .map(([[gpuCount, replicas], [maxSeqs, maxBatchedTokens]]): StepServer => ({
        ...base,
        gpu: gpu as GpuId,
        gpuCount,
        replicas,
        maxSeqs,
        maxBatchedTokens,
        dollarsPerGpuHour,
        weights: precision,
        kvCache: precision === 'fp8' ? 'fp8' : 'bf16',
        // A pool size or a calibration belongs to the card that it was found on.
        kvTokens: null,
        efficiency: gpu === base.gpu ? base.efficiency : {},
      }))
      .filter(
        (server) => memoryOf(server).poolBytes > 0 && memoryOf(server).model.heads % server.gpuCount === 0,
      ),
  );
}

/** The median error in time per token for this GPU and precision; with no measurements, the overall p90. */
function withError(option: Option) {
  const measured = accuracy.byGpu.find(
    ({ label }) => label === `${option.server.gpu} ${option.server.weights}`,
  );
  return { ...option, error: measured?.median ?? accuracy.overall.p90, isMeasured: Boolean(measured) };
}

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

export async function* frames({ lab, ...choices }: typeof opening) {
  const frame = {
    tried: 0,
    total: 0,
    passing: [] as [number, number][],
    frontier: [] as ReturnType<typeof withError>[],
    mostLoadFactor: null as number | null,
    isDone: !lab,
  };
  if (!lab) {
    yield frame;
    return;
  }
  const given = await scenarioIn(lab);
  if (given.server.kind === 'slots' || given.traffic.kind === 'closed')
    throw new InputError('A plan needs a model on a GPU, and open or recorded traffic');
  if (targetsOf(given).length === 0) throw new InputError('Set at least one target to plan against');
  const scenario = {
    ...given,
    fleet: {
      ...given.fleet,
      autoscaler: null,
      faults: given.fleet.faults.filter((fault) => !('replica' in fault)),
    },
  };

  const servers = serversFor(given.server, choices);
  yield { ...frame, total: servers.length };
  const options: Option[] = [];
  const soFar = () => ({
    ...frame,
    total: servers.length,
    passing: options.map(({ dollarsPerHour, strain }): [number, number] => [dollarsPerHour, strain]),
    frontier: frontierOf(options).map(withError),
  });
  let shown = soFar();
  for (const option of tryServers(scenario, servers)) {
    if (option) options.push(option);
    if (++frame.tried % Math.ceil(servers.length / 40) === 0) shown = soFar();
    yield shown;
  }
  const most = Math.min(64, Math.max(2, 2_000_000 / expectedRequests(scenario.traffic)));
  const passes = (factor: number) => passingStrain(loaded(scenario, factor)) !== null;
  yield { ...soFar(), mostLoadFactor: highestRate(passes(1) ? 1 : 1 / 32, most, passes), isDone: true };
}
