import { BOT } from '#content/bot.ts';
import { BOT_SERVER } from '#content/bot-scenarios.ts';
import { scenarioOf } from '#content/scenario-of.ts';
import { simulate } from '#engine/simulate.ts';
import { latenciesMs } from '#engine/stats/latencies.ts';
import type { TraceRow } from '#engine/traffic/schema.ts';

const TOPICS = ['Refunds', 'Refunds', 'Delivery', 'Refunds', 'Delivery', 'Refunds'];

export const opening = { sharedTokens: 1000, first: 'articles' as 'articles' | 'name' };

/** A few requests, far enough apart that each has the server to itself. */
export function* frames({ sharedTokens, first }: typeof opening) {
  const requests = TOPICS.map((topic, i): TraceRow => [
    5000 * i,
    BOT.promptTokens,
    BOT.outputTokens,
    topic,
    first === 'articles' ? sharedTokens : 0,
  ]);
  const scenario = scenarioOf({ traffic: { kind: 'trace', requests }, server: BOT_SERVER });
  const computed: number[] = [];
  const run = simulate(scenario, { onStep: ({ prefills, tokens }) => prefills > 0 && computed.push(tokens) });
  const ttftsMs = latenciesMs(run, 'ttftMs');
  yield {
    scenario,
    hitShare: run.cachedPromptTokens / run.startedPromptTokens,
    rows: TOPICS.map((topic, i) => ({
      topic,
      computed: computed[i],
      cached: BOT.promptTokens - computed[i],
      ttftMs: ttftsMs[i],
    })),
  };
}
