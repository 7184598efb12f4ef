import { BOT } from '#content/bot.ts';
import { scenarioOf } from '#content/scenario-of.ts';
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
  const scenario = scenarioOf({
    traffic: {
      kind: 'open',
      rate: 1,
      seconds: 600,
      promptTokens,
      outputTokens,
      upstreamMs: UPSTREAM.networkMs + UPSTREAM.retrievalMs,
    },
    server: { kind: 'slots', slots: BOT.slots, paramsB },
  });
  yield {
    scenario,
    ...UPSTREAM,
    queueMs,
    prefillMs: prefillRuleMs(paramsB, promptTokens),
    decodeMs: decodeRuleMs(paramsB, outputTokens),
  };
}
