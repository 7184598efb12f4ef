import { GPUS } from '#engine/hardware/gpus.ts';
import { computeMs, readMs } from '#engine/napkin/floors.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatNumber } from '#text/format.ts';

export default {
  title: 'How fast can this GPU possibly go?',
  revision: 2,
  rubric: ['correctness'],
  variant(dice) {
    const paramsB = dice.pick([3, 4, 7, 9, 13, 20]);
    const gpu = GPUS[dice.pick(['l40s', 'a100', 'h100', 'h200', 'b200'])];
    const stepMs = readMs(2e9 * paramsB, gpu);
    return {
      kind: 'estimate',
      prompt: `A **${paramsB}B** model, at two bytes a parameter, runs on one ${gpu.name}: **${gpu.memoryGb} GB** of memory, **${formatNumber(gpu.bandwidthGbPerS)} GB/s**, **${formatNumber(gpu.bf16Tflops)} TFLOP/s**. For one request with a short prompt, what is the most tokens a second that it could write?`,
      unit: 'tokens/s',
      value: 1000 / stepMs,
      tolerance: 0.08,
      mistakes: [
        {
          value: 1000 / computeMs(2e9 * paramsB, gpu),
          feedback:
            'That is what arithmetic allows. One request never gets near it: each token waits for the weights to be read.',
        },
        { value: 2000 / stepMs, feedback: 'Each parameter is two bytes, so there is twice as much to read.' },
        {
          value: 1000 / readMs(gpu.memoryGb * 1e9, gpu),
          feedback: 'A step reads the weights, not the whole of the GPU’s memory.',
        },
        {
          value: stepMs,
          feedback: 'That is milliseconds for each token. How many of those fit in a second?',
        },
      ],
      hints: [
        'Only one of the GPU’s three figures limits decode.',
        `Every token needs all ${2 * paramsB} GB of weights read once.`,
      ],
      solution: `The weights are ${paramsB} × 2 = ${2 * paramsB} GB, read once for each token. ${formatNumber(gpu.bandwidthGbPerS)} ÷ ${2 * paramsB} = **${formatFigure(1000 / stepMs)} tokens a second**, or ${formatFigure(stepMs)} ms each. A real server is slower.`,
    };
  },
} satisfies Exercise;
