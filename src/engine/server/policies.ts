// All that differs between the three servers.
import type { StepServer } from './schema.ts';
import type { Sequence } from './sequence.ts';

export interface Policy {
  /** Tokens of cache to set aside for the answer at admission. Null takes blocks as they are needed. */
  reservedTokens: ((sequence: Sequence) => number) | null;
  /** After generating this many, a request goes to the back of the queue. */
  turnTokens: number;
  /** How many requests may be admitted in this step. `unfilled` is what the last step left. */
  seats(running: number, waiting: number, unfilled: number): number;
}

const TGI_TURN_TOKENS = 1024;

export function policyOf({ kind, maxSeqs }: StepServer, maxTokens: number, contextTokens: number): Policy {
  switch (kind) {
    case 'vllm':
      return { reservedTokens: null, turnTokens: Infinity, seats: (running) => maxSeqs - running };
    case 'tgi':
      return {
        // TGI cannot know how long the answer will be, so it goes by the request's cap, or the room left in its context.
        reservedTokens: ({ generatedTokens, knownTokens }) =>
          Math.min(maxTokens - generatedTokens, contextTokens - knownTokens, TGI_TURN_TOKENS) - 1,
        turnTokens: TGI_TURN_TOKENS,
        // With chunking on, as it is by default, max_batch_size binds only when starting from idle.
        seats: (running) => (running === 0 ? maxSeqs : Infinity),
      };
    case 'static':
      return {
        reservedTokens: ({ generatedTokens, outputTokens }) => outputTokens - generatedTokens - 1,
        turnTokens: Infinity,
        seats: (running, waiting, unfilled) => (running === 0 ? Math.min(maxSeqs, waiting) : unfilled),
      };
  }
}
