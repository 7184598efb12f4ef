import { MODELS } from '#engine/hardware/models.ts';
import { serviceRuleMs } from '#engine/napkin/rules.ts';
import type { Scenario, ScenarioInput } from '#engine/scenario.ts';
import type { StepServerInput } from '#engine/server/schema.ts';
import { BOT } from './bot.ts';
import { scenarioOf } from '#content/scenario-of.ts';

type OpenTraffic = Extract<ScenarioInput['traffic'], { kind: 'open' }>;

export const botServiceMs = (outputTokens: number = BOT.outputTokens): number =>
  serviceRuleMs(BOT.paramsB, BOT.promptTokens, outputTokens);

export function botOnSlots(
  slots: number,
  traffic: Pick<OpenTraffic, 'rate' | 'seconds'> & Partial<OpenTraffic>,
  seed = 1,
): Scenario {
  return scenarioOf({
    seed,
    traffic: { kind: 'open', promptTokens: BOT.promptTokens, outputTokens: BOT.outputTokens, ...traffic },
    server: { kind: 'slots', slots, paramsB: BOT.paramsB },
  });
}

export const lognormal = (median: number, sigma: number) => ({ kind: 'lognormal', median, sigma }) as const;

type Lognormal = ReturnType<typeof lognormal>;

/** An app on Llama-2-13B trims its prompts to `longestPrompt`, and its answers to the rest of the model's context. */
export const withinLlama2 = (prompt: Lognormal, output: Lognormal, longestPrompt: number) => ({
  promptTokens: { ...prompt, max: longestPrompt },
  outputTokens: { ...output, max: MODELS['llama-2-13b'].contextTokens! - longestPrompt },
});

export const BOT_SERVER = {
  kind: 'vllm',
  model: 'llama-3.1-8b',
  gpu: 'h100',
  maxSeqs: 256,
  maxBatchedTokens: 2048,
} as const;

/** The bot on the step model: vLLM on one H100, unless told otherwise. */
export function botOnGpu(
  traffic: Pick<OpenTraffic, 'rate' | 'seconds'> & Partial<OpenTraffic>,
  server: Partial<StepServerInput> = {},
  rest: Partial<ScenarioInput> = {},
): Scenario {
  return scenarioOf({
    traffic: { kind: 'open', preset: 'retrieval', ...traffic },
    server: { ...BOT_SERVER, ...server },
    ...rest,
  });
}
