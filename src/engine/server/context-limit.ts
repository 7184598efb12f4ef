import { formatNumber } from '#text/format.ts';
import { MAX_TOKENS_PER_REQUEST } from '../limits.ts';
import { BLOCK_TOKENS, deploymentOf, modelNamed } from './deployment.ts';
import type { StepServer } from './schema.ts';

/** The limit that the server is started with: the scenario's, or else the model's. Infinity if neither has one. */
export const statedContextTokens = ({ maxContextTokens, model }: StepServer): number =>
  maxContextTokens ?? modelNamed(model).contextTokens ?? Infinity;

/** The most tokens that one request may have, prompt and answer together. It must also fit the cache alone. */
export function contextLimitOf(server: StepServer): number {
  // Speculation takes blocks ahead of need.
  const spareTokens = server.speculation ? 2 * BLOCK_TOKENS * (server.speculation.drafts + 1) : 0;
  return Math.min(statedContextTokens(server), Math.max(0, deploymentOf(server).poolTokens - spareTokens));
}

/**
 * What a server holds against its limit. It cannot know how long an answer will be, so it counts the
 * request's cap. With no cap in the scenario, a request asks for exactly the answer that it gets.
 */
export const askedTokens = (promptTokens: number, outputTokens: number, maxTokens: number): number =>
  promptTokens + (maxTokens < MAX_TOKENS_PER_REQUEST ? maxTokens : outputTokens);

/** Which requests are refused as too long, and what sets the limit. */
export function describeContextLimit(server: StepServer): string {
  const tokens = contextLimitOf(server);
  const cause =
    tokens < statedContextTokens(server)
      ? 'all that the cache can hold'
      : server.maxContextTokens === null
        ? 'the model’s context limit'
        : 'the context limit that was set';
  return `A request is refused if its prompt and the answer that it asks for come to more than ${formatNumber(tokens)} tokens, which is ${cause}.`;
}
