import type { StepServerInput } from '#engine/server/schema.ts';
import { botOnGpu, lognormal, withinLlama2 } from './bot-scenarios.ts';

/** Llama-2-13B on one A100, missing its budget in different ways. Lengths are [median, sigma]. */
export const CASES = {
  worked: {
    rate: 2,
    prompt: [350, 0.5],
    longestPrompt: 2200,
    output: [300, 0.5],
    maxSeqs: 36,
    chunk: 2048,
    ttftMs: 500,
    itlMs: 50,
  },
  stall: {
    rate: 2.5,
    prompt: [500, 0.8],
    longestPrompt: 3000,
    output: [180, 0.6],
    maxSeqs: 128,
    chunk: 512,
    ttftMs: 3000,
    itlMs: 50,
  },
  decode: {
    rate: 3,
    prompt: [50, 0.5],
    longestPrompt: 400,
    output: [650, 0.35],
    maxSeqs: 128,
    chunk: 2048,
    ttftMs: 500,
    itlMs: 30,
  },
  capped: {
    rate: 2,
    prompt: [350, 0.5],
    longestPrompt: 2200,
    output: [300, 0.5],
    maxSeqs: 20,
    chunk: 256,
    ttftMs: 500,
    itlMs: 50,
  },
  full: {
    rate: 1.7,
    prompt: [700, 0.5],
    longestPrompt: 2300,
    output: [550, 0.5],
    maxSeqs: 128,
    chunk: 256,
    ttftMs: 1000,
    itlMs: 80,
  },
  long: {
    rate: 0.05,
    prompt: [2500, 0.2],
    longestPrompt: 3800,
    output: [50, 0.5],
    maxSeqs: 128,
    chunk: 64,
    ttftMs: 800,
    itlMs: 50,
  },
} as const;

export type CaseId = keyof typeof CASES;
export type Levers = Partial<Pick<StepServerInput, 'maxSeqs' | 'maxBatchedTokens' | 'kvCache' | 'weights'>>;

export function caseScenario(
  id: CaseId,
  levers: Levers = {},
  { seed = 1, requests = 2000, isEqual = false } = {},
) {
  const { rate, prompt, longestPrompt, output, maxSeqs, chunk, ttftMs, itlMs } = CASES[id];
  const lengths = isEqual
    ? { promptTokens: prompt[0], outputTokens: output[0] }
    : withinLlama2(lognormal(prompt[0], prompt[1]), lognormal(output[0], output[1]), longestPrompt);
  return botOnGpu(
    { rate, seconds: requests / rate, ...lengths },
    { model: 'llama-2-13b', gpu: 'a100', maxSeqs, maxBatchedTokens: chunk, ...levers },
    { seed, targets: { ttftMs, itlMs } },
  );
}
