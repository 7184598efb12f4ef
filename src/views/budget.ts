import { type CaseId, caseScenario, type Levers } from '#content/cases.ts';
import { speedCaveatOf } from '#engine/server/caveat.ts';
import { deploymentOf } from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { StepTime } from '#engine/server/step-time.ts';
import { simulate } from '#engine/simulate.ts';
import { latenciesMs } from '#engine/stats/latencies.ts';
import { symptomsOf } from '#engine/stats/symptoms.ts';

export const opening = {
  case: 'worked' as CaseId,
  maxSeqs: 36,
  maxBatchedTokens: 2048,
  kvCache: 'bf16',
  weights: 'bf16',
} as {
  case: CaseId;
} & Required<Levers>;

/** Of the cases within 15% of `aroundMs`, the share of their time that is `partsMs`. */
function shareNear(aroundMs: number, totalsMs: ArrayLike<number>, partsMs: ArrayLike<number>): number {
  let [part, whole] = [0, 0];
  for (let i = 0; i < totalsMs.length; i++) {
    if (Math.abs(totalsMs[i] / aroundMs - 1) > 0.15) continue;
    part += partsMs[i];
    whole += totalsMs[i];
  }
  return part / whole || 0;
}

/** Percentiles do not add, so each is split by looking at the requests, or the steps, that lie near it. */
export function* frames({ case: id, ...levers }: typeof opening) {
  const scenario = caseScenario(id, levers);
  const server = scenario.server as StepServer;
  const stepTime = new StepTime(deploymentOf(server));
  const [stepsMs, prefillsMs]: number[][] = [[], []];
  const run = simulate(scenario, {
    onStep(step) {
      if (step.decodes === 0) return;
      stepsMs.push(step.ms);
      prefillsMs.push(
        step.prefills &&
          step.ms - stepTime.totalMs({ ...step, tokens: step.decodes, prefills: 0, attentionPairs: 0 }),
      );
    },
  });
  const symptoms = symptomsOf(run);
  yield {
    scenario,
    symptoms,
    caveat: speedCaveatOf(server),
    waitShare: shareNear(symptoms.ttftMs, latenciesMs(run, 'ttftMs'), latenciesMs(run, 'queueMs')),
    stallShare: shareNear(symptoms.itlMs, stepsMs, prefillsMs),
  };
}
