import { GPUS } from '#engine/hardware/gpus.ts';
import { readMs } from '#engine/napkin/floors.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatNumber } from '#text/format.ts';

export default {
  title: 'What does the batch buy?',
  revision: 2,
  rubric: ['correctness', 'tradeoffs'],
  variant(dice) {
    const gpu = GPUS[dice.pick(['a100', 'h100', 'h200', 'b200'])];
    const weightsGb = dice.pick([14, 16, 26]);
    const [batch, requestGb] = dice.pick([
      [12, 2],
      [20, 1.5],
      [24, 1],
      [40, 0.5],
      [50, 0.8],
      [80, 0.4],
      [120, 0.25],
    ]);
    const stepMs = (gb: number) => readMs(1e9 * gb, gpu);
    const fullMs = stepMs(weightsGb + batch * requestGb);
    return {
      kind: 'estimate',
      prompt: `A model with **${weightsGb} GB** of weights decodes **${batch} requests** at once, each with **${requestGb} GB** of cache, at **${formatNumber(gpu.bandwidthGbPerS)} GB/s**. At best, how many tokens a second does the GPU make in all?`,
      unit: 'tokens/s',
      value: (1000 * batch) / fullMs,
      tolerance: 0.08,
      mistakes: [
        {
          value: (1000 * batch) / stepMs(weightsGb + requestGb),
          feedback:
            'That has every request going as fast as it would alone. The step must read all their caches.',
        },
        { value: 1000 / fullMs, feedback: `That is what each reader sees. A step makes ${batch} tokens.` },
      ],
      hints: [
        'How many bytes does one step read, and how many tokens does it make?',
        `${weightsGb} + ${batch} × ${requestGb} GB, for ${batch} tokens.`,
      ],
      solution: `A step reads ${weightsGb + batch * requestGb} GB, which takes ${formatFigure(fullMs)} ms and makes ${batch} tokens: **${formatNumber((1000 * batch) / fullMs)} a second**. Each reader gets ${formatNumber(1000 / fullMs)}, against ${formatNumber(1000 / stepMs(weightsGb + requestGb))} alone.`,
    };
  },
} satisfies Exercise;
