import { mean } from 'd3-array';
import { botOnGpu } from '#content/bot-scenarios.ts';
import { simulate } from '#engine/simulate.ts';
import { type GpuSignal, gpuSignals } from '#engine/telemetry/gpu-signals.ts';
import { record } from '#engine/telemetry/recording.ts';
import { forPanel, type Panel } from '#text/panel.ts';

const [SECONDS, EVERY_SECONDS] = [600, 15];

export const opening = { clockShare: 0.6, cause: 'heat' as 'heat' | 'power', seed: 1 };

export function* frames({ clockShare, cause, seed }: typeof opening) {
  const scenario = botOnGpu(
    { rate: 8, seconds: SECONDS },
    {},
    { seed, fleet: { faults: [{ kind: 'slow-clocks', atSeconds: 200, seconds: 220, clockShare }] } },
  );
  const readings = gpuSignals(
    record((observers) => simulate(scenario, observers), SECONDS, EVERY_SECONDS),
    cause,
  ).map(([card]) => card!);
  const panel = (
    id: GpuSignal,
    title: string,
    unit: Panel['unit'],
    reach: number,
    idea: 'ink' | 'decode' = 'ink',
  ): Panel => ({
    id,
    title,
    unit,
    reach,
    stepSeconds: EVERY_SECONDS,
    lines: [{ idea, values: readings.map((reading) => forPanel(reading[id])) }],
  });
  yield {
    scenario,
    panels: [
      panel('stepMs', 'Mean step', 'ms', 30, 'decode'),
      panel('clockMhz', 'Clock, MHz', 'count', 2000),
      panel('watts', 'Power, W', 'count', 700),
      panel('celsius', 'Temperature, °C', 'count', 95),
    ],
    beforeMs: mean(readings.slice(2, 12), ({ stepMs }) => stepMs)!,
    duringMs: mean(readings.slice(16, 27), ({ stepMs }) => stepMs)!,
  };
}
