import { botOnGpu, lognormal } from '#content/bot-scenarios.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { dashboardOf } from '#engine/telemetry/dashboard.ts';
import { record } from '#engine/telemetry/recording.ts';

const [ONSET_SECONDS, SECONDS] = [240, 720];

export const opening = { promptTokens: 2900, seed: 1 };

/** The bot at a steady load. Four minutes in, retrieval starts to return more text. */
export function* frames({ promptTokens, seed }: typeof opening) {
  const scenario = botOnGpu(
    { rate: 10, seconds: SECONDS, promptTokens: lognormal(1500, 0.2), outputTokens: lognormal(180, 0.4) },
    { maxSeqs: 128 },
    {
      seed,
      fleet: { faults: [{ kind: 'longer-prompts', atSeconds: ONSET_SECONDS, factor: promptTokens / 1500 }] },
    },
  );
  const recording = record((observers) => simulate(scenario, observers), SECONDS);
  yield {
    scenario,
    host: dashboardOf(recording, ['cpu', 'memory', 'finished', 'gpu']),
    serving: dashboardOf(recording, ['ttft', 'itl', 'tokens', 'queue', 'kv', 'phases']),
    totalP99Ms: spreadOf(recording.run, 'e2eMs').p99,
  };
}
