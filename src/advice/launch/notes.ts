import type { FleetSettings } from '#engine/fleet/schema.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { formatNumber, formatPercent } from '#text/format.ts';
import type { Replica } from './replica.ts';

/** Where any server's command differs from what was simulated, or needs something more. */
export function differencesOf(simulated: StepServer, replica: Replica) {
  const { server, model, poolTokens, isPinned, sureContextTokens, statedTokens } = replica;
  return [
    server.replicas > 1 && `Run ${server.replicas} of these behind a load balancer.`,
    server.memoryShare < simulated.memoryShare &&
      `Some of a card is always taken, so this asks for ${formatPercent(server.memoryShare)} of its memory and not ${formatPercent(simulated.memoryShare, 1)}.`,
    simulated.kvTokens !== null &&
      !isPinned &&
      `The simulated cache of ${formatNumber(simulated.kvTokens)} tokens cannot be set here. Expect about ${formatNumber(poolTokens)}.`,
    sureContextTokens < statedTokens &&
      statedTokens < Infinity &&
      `A cache of about ${formatNumber(poolTokens)} tokens is not sure to hold a request of ${formatNumber(statedTokens)}, so the longest allowed may be shorter.`,
    replica.passesModelContext &&
      `The model was trained for ${formatNumber(model.contextTokens!)} tokens. Past that it needs rope scaling, or it answers badly.`,
    server.speculation &&
      'Name your draft model. Its weights take memory that the simulation gave to the cache.',
    server.kvCache === 'fp8' &&
      replica.gpu.family === 'ampere' &&
      'On this card an fp8 cache needs the FlashInfer attention backend.',
  ];
}

export const promptLimitNote = ({ maxPromptTokens }: FleetSettings) =>
  maxPromptTokens !== null &&
  `This does not limit the prompt alone: refuse those over ${formatNumber(maxPromptTokens)} tokens in your gateway.`;

export const batchLimitNote = (simulated: StepServer, { sequences }: Replica) =>
  sequences < simulated.maxSeqs &&
  (simulated.kind === 'tgi'
    ? `The simulated TGI had no limit on a running batch. This server needs one, and gets ${formatNumber(sequences)}.`
    : `The batch limit is ${formatNumber(sequences)}, which is all that the chunk and the cache have room for.`);
