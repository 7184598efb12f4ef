import { max } from 'd3-array';
import { WEIGHT_BYTES, type Weights } from '#engine/hardware/precisions.ts';
import type { Scenario } from '#engine/scenario.ts';
import { askedTokens, statedContextTokens } from '#engine/server/context-limit.ts';
import { gpuNamed, modelNamed } from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';
import type { Requests } from '#engine/traffic/requests.ts';
import { formatCount, formatNumber } from '#text/format.ts';
import { pricedGpus, type Prices, USUAL_CHOICES } from '../../plan/choices.ts';
import {
  admittingLonger,
  CHECK_QUALITY,
  countsAbove,
  hasMeasurements,
  type Lever,
  lever,
  LOSES_CALIBRATION,
  move,
} from './lever.ts';

const CHUNKS = [128, 256, 384, 512, 768, 1024, 2048, 4096, 8192, 16_384];
const BATCHES = [4, 8, 16, 32, 64, 128, 256, 512, 1024];

const nearestFirst = (values: number[], now: number) =>
  values
    .filter((value) => value !== now)
    .sort((a, b) => Math.abs(Math.log(a / now)) - Math.abs(Math.log(b / now)));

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
          CHECK_QUALITY,
        ),
    ),
    lever(
      'Weights',
      'model',
      ...smaller.map((each) => move(`Use ${each} weights`, { server: { weights: each } }, CHECK_QUALITY)),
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
  ].map(admittingLonger);
}

function hardwareLevers(server: StepServer, prices: Prices): Lever[] {
  const { gpu, gpuCount, kvTokens } = server;
  const faster = pricedGpus(server, { ...USUAL_CHOICES, prices }).filter(
    (other) => gpuNamed(other.gpu).bandwidthGbPerS > gpuNamed(gpu).bandwidthGbPerS,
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
      ...faster.map((other) =>
        move(
          `Move to the ${gpuNamed(other.gpu).name}`,
          { server: other },
          hasMeasurements(server) ? LOSES_CALIBRATION : undefined,
        ),
      ),
    ),
  ];
}

export function serverLevers({ server, traffic }: Scenario, requests: Requests, prices: Prices): Lever[] {
  if (server.kind === 'slots') {
    const moves = countsAbove(server.slots).map((slots) =>
      move(`Use ${formatCount(slots, 'slot')}`, { server: { slots } }),
    );
    return [lever('More slots', 'hardware', ...moves)];
  }
  return [
    ...settingLevers(server, requests),
    ...modelLevers(server),
    ...contextLevers(server, traffic.maxTokens, requests),
    ...hardwareLevers(server, prices),
  ];
}
