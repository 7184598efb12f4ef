import { formatGb, formatNumber } from '#text/format.ts';
import { InputError } from '#text/input-error.ts';
import { MAX_STEPS } from '../limits.ts';
import type { Scenario } from '../scenario.ts';
import type { Requests } from '../traffic/requests.ts';
import { BLOCK_TOKENS, type Deployment, deploymentOf } from './deployment.ts';
import { type Policy, policyOf } from './policies.ts';
import type { StepServer } from './schema.ts';
import { decodeSteps } from './speculation.ts';
import { StepTime } from './step-time.ts';

/** Refuses work that would never end, or would take minutes to simulate. */
function checkWork(
  { count, promptTokens, outputTokens }: Requests,
  deployment: Deployment,
  policy: Policy,
  maxPromptTokens: number,
): void {
  const { server, poolBlocks, kvBytesPerToken } = deployment;
  const poolTokens = poolBlocks * BLOCK_TOKENS;
  // Speculation takes blocks ahead of need.
  const spareTokens = server.speculation ? 2 * BLOCK_TOKENS * (server.speculation.drafts + 1) : 0;
  let steps = 0;
  for (let request = 0; request < count; request++) {
    const prompt = promptTokens[request];
    const output = outputTokens[request];
    if (prompt > maxPromptTokens) continue;
    steps += output + prompt / server.maxBatchedTokens;
    const lastTurnFrom = output > policy.turnTokens ? output - 1 - ((output - 1) % policy.turnTokens) : 0;
    const answer =
      (policy.reservedTokens ? lastTurnFrom + policy.reservedTokens(lastTurnFrom, output) : output - 1) +
      spareTokens;
    if (prompt + answer <= poolTokens) continue;
    throw new InputError(
      `request ${request + 1} can never fit the KV cache: ${formatNumber(prompt)} prompt tokens + ${formatNumber(answer)} for its answer = ${formatNumber(prompt + answer)} (${formatGb((prompt + answer) * kvBytesPerToken)}), and the cache holds ${formatNumber(poolTokens)}: lower maxTokens, set fleet.maxPromptTokens, use an fp8 cache or more GPUs, or raise kvTokens`,
    );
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
  const policy = policyOf(server, traffic.maxTokens);
  checkWork(requests, deployment, policy, fleet.maxPromptTokens ?? Infinity);
  const tokensPerDecode = 1 + (server.speculation?.drafts ?? 0);
  return {
    policy,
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
