import { randomNormal } from 'd3-random';
import { tokensPerVerification } from '../napkin/speculation.ts';
import { randomStream } from '../random.ts';
import type { StepServer } from './schema.ts';

/** How many decode steps a request needs to make `tokens` more tokens. */
export type StepsFor = (request: number, tokens: number) => number;

/** With speculation, the count is a sum of many small draws, so one normal draw a request stands in for them. */
export function decodeSteps(
  speculation: StepServer['speculation'],
  requests: number,
  seed: number,
): StepsFor {
  if (!speculation) return (_, tokens) => tokens;
  const { mean, variance } = tokensPerVerification(speculation.drafts, speculation.acceptance);
  const overshoot = (variance + mean * mean - mean) / (2 * mean);
  const luck = new Float32Array(requests).map(randomNormal.source(randomStream(seed, 'drafts'))());
  return (request, tokens) => {
    const steps = (tokens + overshoot + luck[request] * Math.sqrt((tokens * variance) / mean)) / mean;
    return Math.min(tokens, Math.max(Math.ceil(tokens / (speculation.drafts + 1)), Math.round(steps)));
  };
}
