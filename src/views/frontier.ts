import { sort } from 'd3-array';
import { BOT } from '#content/bot.ts';
import { botOnGpu } from '#content/bot-scenarios.ts';
import type { KvCache, Weights } from '#engine/hardware/precisions.ts';
import { speedCaveatOf } from '#engine/server/caveat.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { simulate } from '#engine/simulate.ts';
import { highestRate } from '#engine/sizing.ts';
import { spreadOf } from '#engine/stats/latencies.ts';

const TOP_MS = 6000;

export const opening = {
  weights: 'bf16' as Weights,
  kvCache: 'bf16' as KvCache,
  gpuCount: '1' as '1' | '2' | '4',
  prefix: 'off' as 'off' | 'on',
  drafts: 'off' as 'off' | 'on',
};

function scenarioOf(
  { weights, kvCache, gpuCount, prefix, drafts }: typeof opening,
  rate: number,
  requests: number,
) {
  return botOnGpu(
    { rate, seconds: requests / rate, sharedPrefix: prefix === 'on' ? { groups: 16, tokens: 1000 } : null },
    {
      weights,
      kvCache,
      gpuCount: Number(gpuCount),
      speculation: drafts === 'on' ? { drafts: 5, acceptance: 0.7 } : null,
    },
  );
}

function curveOf(levers: typeof opening, requests: number) {
  // The search's runs join the curve too, since it is steepest just where it meets the target.
  const points: { rate: number; p99Ms: number; queueMs: number }[] = [];
  function pointAt(rate: number) {
    const known = points.find((point) => point.rate === rate);
    if (known) return known;
    const run = simulate(scenarioOf(levers, rate, requests));
    points.push({ rate, p99Ms: spreadOf(run, 'e2eMs').p99, queueMs: spreadOf(run, 'queueMs').p99 });
    return points.at(-1)!;
  }
  for (let rate = 1; rate < 400; rate *= 1.35) if (pointAt(rate).queueMs >= TOP_MS / 2) break;
  const holds = ({ p99Ms }: { p99Ms: number }) => p99Ms <= BOT.targetP99Ms;
  const from = points.findLast(holds)?.rate ?? 1;
  const mostRate = highestRate(from, 1.35 * from, (rate) => holds(pointAt(rate)));
  return {
    points: sort(points, ({ rate }) => rate).map(({ rate, p99Ms, queueMs }) => ({
      rate,
      p99Ms: Math.round(p99Ms),
      queueMs: Math.round(queueMs),
    })),
    requests,
    mostRate,
  };
}

/** p99 against load for one replica: roughly at once, then from longer runs. */
export function* frames(levers: typeof opening) {
  for (const requests of [400, 4000]) {
    const curve = curveOf(levers, requests);
    const scenario = scenarioOf(levers, Number(curve.mostRate.toPrecision(2)) || 1, requests);
    yield {
      ...curve,
      topMs: TOP_MS,
      scenario,
      caveat: speedCaveatOf(scenario.server as StepServer, { hasPrefixHits: levers.prefix === 'on' }),
    };
  }
}
