import { botOnGpu } from '#content/bot-scenarios.ts';
import { simulate } from '#engine/simulate.ts';
import { gpuSignals } from '#engine/telemetry/gpu-signals.ts';
import { record } from '#engine/telemetry/recording.ts';

const SECONDS = 120;
const WORKLOADS = {
  agents: { rate: 0.1, promptTokens: 1500, outputTokens: 200 },
  few: { rate: 2, promptTokens: 1500, outputTokens: 200 },
  writing: { rate: 5, promptTokens: 300, outputTokens: 1200 },
  reading: { rate: 5.5, promptTokens: 6000, outputTokens: 5 },
};

export const opening = { workload: 'few' as keyof typeof WORKLOADS };

export function* frames({ workload }: typeof opening) {
  const scenario = botOnGpu({ ...WORKLOADS[workload], seconds: SECONDS });
  const recording = record((observers) => simulate(scenario, observers), SECONDS, SECONDS);
  yield { scenario, ...gpuSignals(recording)[0][0]! };
}
