import { botOnGpu } from '#content/bot-scenarios.ts';
import type { ModelId } from '#engine/hardware/models.ts';
import { memoryOf } from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';

const RESERVED_TOKENS = 8192;

export const opening = {
  model: 'llama-3.1-8b' as ModelId,
  tokens: 1700,
  requests: 64,
  allocation: 'paged' as 'paged' | 'reserved',
};

export function* frames({ model, tokens, requests, allocation }: typeof opening) {
  const scenario = botOnGpu(
    { rate: 2, seconds: 300, promptTokens: tokens - 200 },
    { model, maxSeqs: requests },
  );
  const {
    model: shape,
    totalBytes,
    weightBytes,
    poolBytes,
    kvBytesPerToken,
  } = memoryOf(scenario.server as StepServer);
  const heldBytes = kvBytesPerToken * (allocation === 'paged' ? tokens : RESERVED_TOKENS);
  yield {
    scenario,
    totalBytes,
    weightBytes,
    poolBytes,
    kvBytesPerToken,
    heldBytes,
    /** The model's limit, if these requests would pass it. */
    passedContextTokens: tokens > shape.contextTokens! ? shape.contextTokens! : null,
    usedBytes: kvBytesPerToken * tokens,
    fits: Math.floor(poolBytes / heldBytes),
  };
}
