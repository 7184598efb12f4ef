import { GPUS } from '#engine/hardware/gpus.ts';
import { MODELS } from '#engine/hardware/models.ts';
import { computeMs, readMs } from '#engine/napkin/floors.ts';
import { formatFigure, formatMs, formatNumber } from '#text/format.ts';
import { BOT } from '../bot.ts';
import { claimReview } from '../claims.ts';

const [WEIGHT_BYTES, TOKEN_FLOPS] = [16e9, 16e9];
const TOKEN_BYTES = MODELS['llama-3.1-8b'].kvBytesPerToken;

export default claimReview('Review the estimate', [
  ({ pick }) => {
    const [gpu, tokens] = [GPUS[pick(['l40s', 'a100', 'h100'])], pick([1500, 3000, 6000])];
    const floorMs = computeMs(TOKEN_FLOPS * tokens, gpu);
    const line = (ms: number) =>
      `At ${gpu.bf16Tflops} TFLOP/s, an 8B model could prefill ${formatNumber(tokens)} tokens in about ${formatMs(ms)}.`;
    return [
      line(floorMs / 2),
      line(floorMs * 1.6),
      `That is ${(TOKEN_FLOPS * tokens) / 1e12} TFLOP, which takes at least ${formatMs(floorMs)}.`,
    ];
  },
  ({ pick }) => {
    const [gpu, paramsB] = [GPUS[pick(['l40s', 'a100', 'h100'])], pick([8, 11, 18])];
    const floorMs = readMs(2e9 * paramsB, gpu);
    const line = (ms: number) =>
      `At ${formatNumber(gpu.bandwidthGbPerS)} GB/s, the ${paramsB}B model in bf16 could write a token in about ${formatMs(ms)}.`;
    return [
      line(floorMs / 2),
      line(floorMs * 1.5),
      `A token needs ${2 * paramsB} GB read, which takes at least ${formatMs(floorMs)}.`,
    ];
  },
  ({ pick }) => {
    const tokens = pick([1000, 1500, 2000, 3000, 4000, 8000]);
    const opening = `With one request of ${formatNumber(tokens)} tokens, an 8B model’s step is mostly spent reading`;
    return [
      `${opening} the cache.`,
      `${opening} the weights.`,
      `The weights are 16 GB and that request’s cache is about ${formatNumber((tokens * TOKEN_BYTES) / 1e9, 1)} GB. The cache draws level only in a large batch.`,
    ];
  },
  ({ pick }) => {
    const batch = pick([40, 48, 56, 64, 80, 96]);
    const cacheBytes = batch * (BOT.promptTokens + BOT.outputTokens / 2) * TOKEN_BYTES;
    const promptMs = computeMs(TOKEN_FLOPS * BOT.promptTokens, GPUS.h100);
    const answerMs = (BOT.outputTokens * readMs(WEIGHT_BYTES + cacheBytes, GPUS.h100)) / batch;
    const opening = `In a batch of ${batch} on an H100, the bot’s prompt is`;
    return [
      `${opening} a tiny part of its GPU time.`,
      `${opening} a large part of its GPU time.`,
      `Decode steps are shared by the whole batch, and prefill with nobody: at best ${formatMs(promptMs)} for the prompt, against ${formatMs(answerMs)} for the answer.`,
    ];
  },
  ({ pick }) => {
    const opening = `TTFT is ${pick([3, 5, 8])} s for ${pick([300, 500, 800])}-token prompts on a busy 8B server, so`;
    return [
      `${opening} prefill must be slow.`,
      `${opening} most of it is waiting.`,
      'Such a prompt is read in a small fraction of a second. TTFT includes the queue, and on an overloaded server it is little else.',
    ];
  },
  ({ pick }) => {
    const [prompt, output] = [pick([2000, 3000, 4000]), pick([200, 300, 400])];
    const opening = `With ${formatNumber(prompt)} tokens in, ${output} out and no queue, we save most by halving`;
    return [
      `${opening} the prompt.`,
      `${opening} the answer.`,
      `By the rules of thumb a written token costs as much as 500 that are read, so the answer takes ${formatFigure((500 * output) / prompt)} times as long as the prompt.`,
    ];
  },
]);
