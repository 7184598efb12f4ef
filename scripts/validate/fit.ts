import { group } from 'd3-array';
import { levenbergMarquardt } from 'ml-levenberg-marquardt';
import type { Efficiency, Fit } from '#engine/hardware/efficiency.ts';
import { deploymentOf } from '#engine/server/deployment.ts';
import { StepTime, type Work } from '#engine/server/step-time.ts';
import { simulate } from '#engine/simulate.ts';
import type { Measurement } from './measurements.ts';

/** Round first guesses. No share may pass 1: nothing beats its own peak rate. */
const GUESS: Efficiency = {
  weightsShare: 0.8,
  cacheShare: 0.8,
  matmulShare: 0.6,
  attentionShare: 0.5,
  linkShare: 0.5,
  layerUs: 30,
  syncUs: 10,
  sequenceUs: 10,
};
const NAMES = Object.keys(GUESS) as (keyof Efficiency)[];
/** Errors beyond this count linearly, so that one odd harness cannot drag the fit. */
const OUTLIER = 0.05;
/**
 * How far, in logs, a constant may stray from its starting point for the price of one typical row.
 * Memory behaves much alike from card to card; links and host software do not. Without this, a family
 * measured only on eight GPUs would blame its memory for its links.
 */
const LEEWAY: Efficiency = {
  weightsShare: 0.05,
  cacheShare: 0.1,
  matmulShare: 0.2,
  attentionShare: 0.3,
  linkShare: 0.5,
  layerUs: 0.3,
  syncUs: 1,
  sequenceUs: 0.5,
};

/**
 * In a closed loop the order of work does not depend on how long steps take. So a row is simulated
 * once, and its mean TPOT is then a weighted sum over its kinds of step for any constants.
 */
export function prepare(measurement: Measurement) {
  const { scenario, outputTokens } = measurement;
  const kinds = new Map<number, Work & { gaps: number }>();
  const { requests } = simulate(scenario, {
    onStep(step) {
      // Step time is linear in all but the tokens, so steps of equal tokens can be averaged.
      const kind = kinds.get(step.tokens) ?? kinds.set(step.tokens, { ...step, gaps: 0 }).get(step.tokens)!;
      const gaps = step.decodes + step.interrupted;
      if (gaps === 0) return;
      kind.gaps += gaps;
      for (const name of ['decodes', 'prefills', 'cachedTokens', 'attentionPairs'] as const) {
        kind[name] += ((step[name] - kind[name]) * gaps) / kind.gaps;
      }
    },
  });
  const deployment = deploymentOf(scenario.server);
  const steps = [...kinds.values()];
  return {
    ...measurement,
    family: deployment.gpu.family,
    arithmetic: deployment.arithmetic,
    predictMs(efficiency: Efficiency): number {
      const stepTime = new StepTime({ ...deployment, efficiency });
      let totalMs = 0;
      for (const step of steps) totalMs += step.gaps * stepTime.totalMs(step);
      return totalMs / (requests.count * (outputTokens - 1));
    },
  };
}

export type Row = ReturnType<typeof prepare>;

const efficiencyOf = (logs: number[]) =>
  Object.fromEntries(NAMES.map((name, i) => [name, Math.exp(logs[i])])) as unknown as Efficiency;

const softened = (error: number) =>
  Math.sign(error) * OUTLIER * Math.sqrt(2 * (Math.hypot(1, error / OUTLIER) - 1));

function fitRows(rows: Row[], start: Efficiency): Efficiency {
  const startLogs = NAMES.map((name) => Math.log(start[name]));
  const residuals = Array.from({ length: rows.length + NAMES.length }, (_, i) => i);
  const { parameterValues } = levenbergMarquardt(
    { x: residuals, y: residuals.map(() => 0) },
    (logs) => {
      const efficiency = efficiencyOf(logs);
      return (i) =>
        i < rows.length
          ? softened(Math.log(rows[i].predictMs(efficiency) / rows[i].tpotMs))
          : (OUTLIER * (logs[i - rows.length] - startLogs[i - rows.length])) / LEEWAY[NAMES[i - rows.length]];
    },
    {
      initialValues: startLogs,
      maxValues: NAMES.map((name) => (name.endsWith('Share') ? 0 : 10)),
      minValues: NAMES.map(() => -10),
      gradientDifference: 1e-4,
      maxIterations: 25,
    },
  );
  return efficiencyOf(parameterValues);
}

/** One fit to all the rows, then one for each GPU family and precision, starting from it. */
export function fitAll(rows: Row[]): Fit[] {
  const pooled = fitRows(rows, GUESS);
  return [...group(rows, ({ family, arithmetic }) => `${family} ${arithmetic}`).values()].map((own) => ({
    family: own[0].family,
    arithmetic: own[0].arithmetic,
    efficiency: fitRows(own, pooled),
  }));
}
