import { range } from 'd3-array';
import { BOT } from '#content/bot.ts';
import { BOT_SERVER } from '#content/bot-scenarios.ts';
import { scenarioOf } from '#content/scenario-of.ts';
import { type GpuId, GPUS } from '#engine/hardware/gpus.ts';
import { MODELS } from '#engine/hardware/models.ts';
import { passFloor, ridgeTokens } from '#engine/napkin/floors.ts';

const MODEL = MODELS['llama-3.1-8b'];
const CONTEXT_TOKENS = BOT.promptTokens + BOT.outputTokens;

export const opening = { gpu: 'h100' as GpuId, promptTokens: BOT.promptTokens, batch: 1 };

export function* frames({ gpu: id, promptTokens, batch }: typeof opening) {
  const gpu = GPUS[id];
  const prefill = (tokens: number) => passFloor(MODEL, gpu, tokens);
  const decode = (requests: number) => passFloor(MODEL, gpu, requests, requests * CONTEXT_TOKENS);
  const curve = (pass: typeof prefill, doublings: number) =>
    range(0, doublings + 0.1, 0.125).map((power): [number, number] => [
      2 ** power,
      Math.round((1000 * 2 ** power) / pass(2 ** power).totalMs),
    ]);
  yield {
    scenario: scenarioOf({
      traffic: {
        kind: 'closed',
        concurrency: batch,
        requests: 20 * batch,
        promptTokens,
        outputTokens: BOT.outputTokens,
      },
      server: { ...BOT_SERVER, gpu: id },
    }),
    gpu,
    ridgeTokens: ridgeTokens(gpu),
    prefill: prefill(promptTokens),
    decode: decode(batch),
    tokensPerSecond: { prefill: curve(prefill, 13), decode: curve(decode, 8) },
  };
}
