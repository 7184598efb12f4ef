import { mean, min, range } from 'd3-array';
import { botOnGpu, lognormal, withinLlama2 } from '#content/bot-scenarios.ts';
import { deploymentOf } from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { simulate } from '#engine/simulate.ts';
import { forPanel, type Panel } from '#text/panel.ts';

const SECONDS = 900;

export const opening = { averagedSeconds: 300, seed: 1 };

/** A server that is comfortable except for three short rushes. */
export function* frames({ averagedSeconds, seed }: typeof opening) {
  const rateChanges = [150, 420, 760].flatMap((atSeconds) => [
    { atSeconds, rate: 7 },
    { atSeconds: atSeconds + 20, rate: 1.5 },
  ]);
  const scenario = botOnGpu(
    {
      rate: 1.5,
      seconds: SECONDS,
      rateChanges,
      ...withinLlama2(lognormal(700, 0.4), lognormal(400, 0.4), 2600),
    },
    { model: 'llama-2-13b' },
    { seed },
  );
  const free: number[] = [];
  const run = simulate(scenario, {
    scrape: {
      everyMs: 2500,
      read: ({ members }, nowMs) =>
        nowMs < 1000 * SECONDS && free.push(1 - members[0].replica.read(nowMs).kvShare),
    },
  });
  const { heldShare } = deploymentOf(scenario.server as StepServer);
  const span = averagedSeconds / 2.5;
  const averaged = range(free.length).map((i) => mean(free.slice(i - (i % span), i - (i % span) + span))!);
  const panel: Panel = {
    id: 'free',
    title: 'Free',
    unit: 'share',
    stepSeconds: 2.5,
    reach: 1,
    lines: [
      { label: 'GPU memory', idea: 'muted', values: free.map(() => forPanel(1 - heldShare)) },
      { label: 'KV pool', idea: 'kv', values: free.map(forPanel) },
      { label: 'KV pool, averaged', idea: 'ink', values: averaged.map(forPanel) },
    ],
  };
  yield {
    scenario,
    panel,
    cardFreeShare: 1 - heldShare,
    leastShare: min(free)!,
    leastAveragedShare: min(averaged)!,
    preemptions: run.preemptions,
  };
}
