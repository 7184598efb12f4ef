import { BOT } from '#content/bot.ts';
import { botOnGpu } from '#content/bot-scenarios.ts';
import { GPUS } from '#engine/hardware/gpus.ts';
import { MODELS } from '#engine/hardware/models.ts';
import { KV_BYTES, WEIGHT_BYTES } from '#engine/hardware/precisions.ts';
import { readMs } from '#engine/napkin/floors.ts';

const MODEL = MODELS['llama-3.1-8b'];
const SET_UPS = [
  ['bf16', 'bf16'],
  ['fp8', 'bf16'],
  ['int4', 'bf16'],
  ['bf16', 'fp8'],
  ['fp8', 'fp8'],
] as const;

export const opening = { batch: 8, tokens: BOT.promptTokens + BOT.outputTokens };

export function* frames({ batch, tokens }: typeof opening) {
  yield {
    scenario: botOnGpu(
      { rate: 2, seconds: 300, promptTokens: tokens - BOT.outputTokens },
      { weights: 'fp8', kvCache: 'fp8' },
    ),
    rows: SET_UPS.map(([weights, kvCache]) => {
      const weightBytes = MODEL.paramsB * 1e9 * WEIGHT_BYTES[weights];
      const cacheBytes = (batch * tokens * MODEL.kvBytesPerToken * KV_BYTES[kvCache]) / 2;
      return { weights, kvCache, weightBytes, cacheBytes, ms: readMs(weightBytes + cacheBytes, GPUS.h100) };
    }),
  };
}
