import { range } from 'd3-array';
import { botOnGpu } from '#content/bot-scenarios.ts';
import { tokensPerVerification } from '#engine/napkin/speculation.ts';
import { randomStream } from '#engine/random.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';

const RATES = [1, 10, 20, 25, 30, 35, 40, 45, 50];

export const opening = { drafts: 5, acceptance: 0.5 };

const scenarioOf = (rate: number, speculation: typeof opening | null) =>
  botOnGpu({ rate, seconds: 60, promptTokens: 200 }, { speculation });
const medianMs = (rate: number, speculation: typeof opening | null) =>
  spreadOf(simulate(scenarioOf(rate, speculation)), 'e2eMs').p50;
const plainMs = RATES.map((rate) => medianMs(rate, null));

export function* frames(speculation: typeof opening) {
  const { drafts, acceptance } = speculation;
  const random = randomStream(3, 'drafts');
  yield {
    scenario: scenarioOf(30, speculation),
    tokensPerStep: tokensPerVerification(drafts, acceptance).mean,
    /** Drafts accepted in each of a few steps. */
    accepted: range(16).map(() => Math.min(drafts, Math.floor(Math.log(random()) / Math.log(acceptance)))),
    points: RATES.map((rate, i) => ({ rate, plainMs: plainMs[i], ms: medianMs(rate, speculation) })),
  };
}
