import { GPUS } from '#engine/hardware/gpus.ts';
import { MODELS } from '#engine/hardware/models.ts';
import { passFloor } from '#engine/napkin/floors.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatMs, formatNumber } from '#text/format.ts';

const MODEL = MODELS['llama-3.1-8b'];

export default {
  title: 'Spend the upgrade budget',
  revision: 1,
  rubric: ['tradeoffs', 'correctness'],
  variant(dice) {
    const gpu = GPUS[dice.pick(['a100', 'l40s', 'h100'])];
    const [prompt, output] = dice.pick([
      [500, 400],
      [1500, 200],
      [12_000, 3],
      [8000, 5],
    ]);
    const phasesOn = (card: typeof gpu) => [
      passFloor(MODEL, card, prompt).totalMs,
      (output - 1) * passFloor(MODEL, card, 1, prompt).totalMs,
    ];
    const [prefillMs, decodeMs] = phasesOn(gpu);
    const upgrade = (id: string, text: string, card: typeof gpu, effect: string) => {
      const totalMs = phasesOn(card).reduce((a, b) => a + b);
      return {
        id,
        text,
        totalMs,
        feedback: `${effect} The floor goes from ${formatMs(prefillMs + decodeMs)} to ${formatMs(totalMs)}.`,
      };
    };
    const options = [
      upgrade(
        'compute',
        'A card with twice the TFLOP/s',
        { ...gpu, bf16Tflops: 2 * gpu.bf16Tflops },
        'That speeds up prefill only.',
      ),
      upgrade(
        'bandwidth',
        'A card with twice the memory bandwidth',
        { ...gpu, bandwidthGbPerS: 2 * gpu.bandwidthGbPerS },
        'That speeds up decode only.',
      ),
      upgrade(
        'memory',
        'A card with twice the memory',
        gpu,
        'The model already fits, and more room does not read it faster.',
      ),
      upgrade(
        'replica',
        'A second server, the same as the first',
        gpu,
        'That adds capacity, but there is no queue to shorten.',
      ),
    ];
    const best = options.reduce((a, b) => (b.totalMs < a.totalMs ? b : a));
    return {
      kind: 'choose',
      prompt: `An 8B model reads **${formatNumber(prompt)} tokens** and writes **${output}**, one request at a time with no queue. Its GPU does **${gpu.bf16Tflops} TFLOP/s** and reads **${formatNumber(gpu.bandwidthGbPerS)} GB/s**. Which upgrade cuts the total time most?`,
      options,
      key: best.id,
      hints: [
        'Find the longer phase first. Each has its own limit.',
        `Prefill is 16 billion FLOPs for each of ${formatNumber(prompt)} tokens. Decode reads 16 GB for each token after the first.`,
      ],
      solution: `Prefill needs at least ${formatMs(prefillMs)} and decode ${formatMs(decodeMs)}. So buy **${best.text.toLowerCase().replace('tflop', 'TFLOP')}**.`,
    };
  },
} satisfies Exercise;
