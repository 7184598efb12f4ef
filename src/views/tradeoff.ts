import { BOT_SERVER } from '#content/bot-scenarios.ts';
import { scenarioOf } from '#content/scenario-of.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';

const BATCHES = [1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192];

export const opening = { batch: 32, promptTokens: 1500 };

/** A closed loop holds the batch at each size. */
export function* frames({ batch, promptTokens }: typeof opening) {
  const scenarioAt = (concurrency: number) =>
    scenarioOf({
      traffic: {
        kind: 'closed',
        concurrency,
        requests: Math.max(10, 6 * concurrency),
        promptTokens,
        outputTokens: { kind: 'uniform', min: 150, max: 250 },
      },
      server: BOT_SERVER,
    });
  const points = BATCHES.map((size) => {
    const run = simulate(scenarioAt(size));
    const tokens = run.requests.outputTokens.reduce((a, b) => a + b);
    return {
      batch: size,
      tokensPerSecond: (1000 * tokens) / run.durationMs,
      tpotMs: spreadOf(run, 'tpotMs').p50,
    };
  });
  yield { scenario: scenarioAt(batch), points, chosen: points[BATCHES.indexOf(batch)] };
}
