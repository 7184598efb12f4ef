// Scales every step's time by one factor, so that simulated TPOT meets a benchmark's on average.
import { mean } from 'd3-array';
import type { Efficiency } from '#engine/hardware/efficiency.ts';
import { parseScenario } from '#engine/scenario.ts';
import { deploymentOf } from '#engine/server/deployment.ts';
import type { StepServer, StepServerInput } from '#engine/server/schema.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import type { TrafficInput } from '#engine/traffic/schema.ts';
import { formatMs, formatNumber } from '#text/format.ts';
import { InputError } from '#text/input-error.ts';

/** Further from 1 than this, either way, a factor stands for another set-up and not for a slower server. */
export const MOST_FACTOR = 2.5;
const ROUNDS = 12;
/** How far, in logarithms, the matched TPOT may stay from the measured one. */
const MOST_LEFT_OVER = 0.1;

export interface Measurement {
  traffic: TrafficInput;
  /** The mean over requests. */
  tpotMs: number;
}

const slowedBy = (efficiency: Efficiency, factor: number) =>
  Object.fromEntries(
    Object.entries(efficiency).map(([name, value]) => {
      const slowed = name.endsWith('Share') ? Math.max(0.001, Math.min(2, value / factor)) : value * factor;
      return [name, Number(slowed.toPrecision(4))];
    }),
  );

function tooFar(name: string, measuredMs: number, simulatedMs: number): InputError {
  const cause =
    measuredMs < simulatedMs
      ? 'a smaller model, a faster GPU or more of them, quantized weights or speculative decoding'
      : 'a larger model, a slower GPU or fewer of them, or a GPU that was shared';
  return new InputError(
    `Nothing was calibrated. The benchmark’s TPOT is ${formatMs(measuredMs)}, and ${name} is simulated at ${formatMs(simulatedMs)}. No step time within ${formatNumber(MOST_FACTOR, 1)} times the simulator’s own closes that gap, so the benchmark probably ran with ${cause}. Set the model and GPU that it ran on.`,
  );
}

/** The factor is always against the simulator's own figures, whatever calibration the server has. */
export function calibrate(server: StepServerInput, measurements: Measurement[]) {
  const scenariosWith = (efficiency: Partial<Efficiency>) =>
    measurements.map(({ traffic }) => parseScenario({ traffic, server: { ...server, efficiency } }));
  const predict = (efficiency: Partial<Efficiency>) =>
    scenariosWith(efficiency).map((scenario) => {
      const tpotMs = spreadOf(simulate(scenario), 'tpotMs').mean;
      if (tpotMs) return tpotMs;
      throw new InputError(
        'Nothing was calibrated: this set-up refuses the benchmark’s requests as too long. Set the model and GPU that it ran on.',
      );
    });
  const logGap = (simulatedMs: number[]) =>
    mean(measurements, ({ tpotMs }, i) => Math.log(tpotMs / simulatedMs[i]))!;

  const { efficiency: own, model, gpu } = deploymentOf(scenariosWith({})[0].server as StepServer);
  const beforeMs = predict(own);
  let [factor, afterMs] = [1, beforeMs];
  // On an open loop a slower step also makes a larger batch, so it closes in by half steps.
  for (let round = 0; round < ROUNDS; round++) {
    factor = Math.max(1 / MOST_FACTOR, Math.min(MOST_FACTOR, factor * Math.exp(logGap(afterMs) / 2)));
    afterMs = predict(slowedBy(own, factor));
  }
  const isAtLimit = factor === MOST_FACTOR || factor === 1 / MOST_FACTOR;
  if (isAtLimit || Math.abs(logGap(afterMs)) > MOST_LEFT_OVER)
    throw tooFar(
      `${model.name} on ${gpu.name}`,
      mean(measurements, (each) => each.tpotMs)!,
      mean(beforeMs)!,
    );
  return {
    efficiency: slowedBy(own, factor),
    factor,
    runs: measurements.map(({ tpotMs }, i) => ({
      measuredMs: tpotMs,
      beforeMs: beforeMs[i],
      afterMs: afterMs[i],
    })),
  };
}

export type Calibration = ReturnType<typeof calibrate>;
