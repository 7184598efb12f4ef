import { BOT } from '#content/bot.ts';
import { decodeRuleMs, prefillRuleMs } from '#engine/napkin/rules.ts';

/** Typical of a call across a country and a vector search. Assumed, not measured. */
const UPSTREAM = { networkMs: 40, retrievalMs: 120 };

export const opening = {
  promptTokens: BOT.promptTokens,
  outputTokens: BOT.outputTokens,
  paramsB: BOT.paramsB,
  queueMs: 100,
};

export function* frames({ promptTokens, outputTokens, paramsB, queueMs }: typeof opening) {
  yield {
    ...UPSTREAM,
    queueMs,
    prefillMs: prefillRuleMs(paramsB, promptTokens),
    decodeMs: decodeRuleMs(paramsB, outputTokens),
  };
}
