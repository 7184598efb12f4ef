import { botOnGpu, lognormal, withinLlama2 } from '#content/bot-scenarios.ts';
import type { Reading } from '#engine/fleet/replica.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { forPanel, type Panel } from '#text/panel.ts';

const SECONDS = 120;

export const opening = { answerTokens: 600, kind: 'vllm' as 'vllm' | 'tgi' };

export function* frames({ answerTokens, kind }: typeof opening) {
  const scenario = botOnGpu(
    {
      rate: 3,
      seconds: SECONDS,
      ...withinLlama2(lognormal(600, 0.4), lognormal(answerTokens, 0.4), 1600),
    },
    { kind, model: 'llama-2-13b', memoryShare: 0.92 },
  );
  const readings: Reading[] = [];
  const run = simulate(scenario, {
    scrape: { everyMs: 1000, read: ({ members }, nowMs) => readings.push(members[0].replica.read(nowMs)) },
  });
  const over = (name: keyof Reading) =>
    readings.slice(1, SECONDS + 1).map((reading) => forPanel(reading[name]));
  const panels: Panel[] = [
    {
      id: 'kv',
      title: 'Cache in use',
      unit: 'share',
      stepSeconds: 1,
      reach: 1,
      lines: [{ idea: 'kv', values: over('kvShare') }],
    },
    {
      id: 'requests',
      title: 'Requests',
      unit: 'count',
      stepSeconds: 1,
      reach: 90,
      lines: [
        { label: 'running', idea: 'decode', values: over('running') },
        { label: 'waiting', idea: 'wait', values: over('waiting') },
      ],
    },
  ];
  yield {
    scenario,
    panels,
    mostRunning: Math.max(...readings.map(({ running }) => running)),
    preemptions: run.preemptions,
    ttftP99Ms: spreadOf(run, 'ttftMs').p99,
    longestGapMs: spreadOf(run, 'itlMs').max,
  };
}
