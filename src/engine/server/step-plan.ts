import { formatNumber } from '#text/format.ts';
import { InputError } from '#text/input-error.ts';
import { MAX_STEPS } from '../limits.ts';
import type { Scenario } from '../scenario.ts';
import type { Requests } from '../traffic/requests.ts';
import { askedTokens, contextLimitOf } from './context-limit.ts';
import { deploymentOf } from './deployment.ts';
import { policyOf } from './policies.ts';
import type { StepServer } from './schema.ts';
import { decodeSteps } from './speculation.ts';
import { StepTime } from './step-time.ts';

/** Refuses work that would take minutes to simulate. */
function checkWork(
  { count, promptTokens, outputTokens }: Requests,
  budgetTokens: number,
  isRefused: (request: number) => boolean,
): void {
  let steps = 0;
  for (let request = 0; request < count; request++) {
    if (!isRefused(request)) steps += outputTokens[request] + promptTokens[request] / budgetTokens;
  }
  if (steps > MAX_STEPS) {
    throw new InputError(
      `the traffic could take ${formatNumber(steps)} steps and the limit is ${formatNumber(MAX_STEPS)}: use fewer requests or shorter answers`,
    );
  }
}

/** What every replica of a step server shares. */
export function stepPlanOf(server: StepServer, { traffic, seed, fleet }: Scenario, requests: Requests) {
  const deployment = deploymentOf(server);
  const contextTokens = contextLimitOf(server);
  const { promptTokens, outputTokens } = requests;
  const isTooLong = (request: number) =>
    askedTokens(promptTokens[request], outputTokens[request], traffic.maxTokens) > contextTokens;
  const maxPromptTokens = fleet.maxPromptTokens ?? Infinity;
  checkWork(
    requests,
    server.maxBatchedTokens,
    (request) => promptTokens[request] > maxPromptTokens || isTooLong(request),
  );
  const tokensPerDecode = 1 + (server.speculation?.drafts ?? 0);
  return {
    policy: policyOf(server, traffic.maxTokens, contextTokens),
    isTooLong,
    stepTime: new StepTime(deployment),
    stepTimeAt: (clockShare: number) => new StepTime(deployment, clockShare),
    stepsFor: decodeSteps(server.speculation, requests.outcome.length, seed),
    poolBlocks: deployment.poolBlocks,
    cachesPrefixes: server.prefixCaching,
    budgetTokens: server.maxBatchedTokens,
    tokensPerDecode,
    mostDecodes: Math.floor(server.maxBatchedTokens / tokensPerDecode),
  };
}

export type StepPlan = ReturnType<typeof stepPlanOf>;
