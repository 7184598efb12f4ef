import { GPUS } from '#engine/hardware/gpus.ts';
import { computeMs, readMs } from '#engine/napkin/floors.ts';
import { prefillRuleMs } from '#engine/napkin/rules.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatNumber } from '#text/format.ts';

export default {
  title: 'Is prefill negligible?',
  revision: 1,
  rubric: ['correctness'],
  variant(dice) {
    const paramsB = dice.pick([7, 8, 9]);
    const prompt = dice.pick([2000, 3000, 4000, 6000]);
    const gpu = GPUS[dice.pick(['l4', 'l40s', 'a100'])];
    const flops = 2e9 * paramsB * prompt;
    const floorMs = computeMs(flops, gpu);
    return {
      kind: 'estimate',
      prompt: `A design document says that prefill is negligible. The model is **${paramsB}B**, prompts are **${formatNumber(prompt)} tokens**, and the GPU is an ${gpu.name}: **${gpu.bf16Tflops} TFLOP/s** and **${formatNumber(gpu.bandwidthGbPerS)} GB/s**. What is the least time that prefill can take?`,
      unit: 'ms',
      value: floorMs,
      tolerance: 0.1,
      mistakes: [
        {
          value: prefillRuleMs(paramsB, prompt),
          feedback: `That is the rule of thumb, which assumes 2,000 TFLOP/s. This card has ${gpu.bf16Tflops}.`,
        },
        { value: floorMs / 2, feedback: 'Each parameter costs a multiply and an add: two FLOPs a token.' },
        {
          value: readMs(2e9 * paramsB, gpu),
          feedback:
            'That is the time to read the weights. With this many tokens in the pass, arithmetic takes longer.',
        },
        {
          value: readMs(2e9 * paramsB, gpu) * prompt,
          feedback: 'The weights are read once for the whole prompt, not once a token.',
        },
      ],
      hints: [
        'A long prompt puts the pass on the compute roof.',
        `The work is 2 × ${paramsB} billion × ${formatNumber(prompt)} FLOPs, and a TFLOP is a thousand billion.`,
      ],
      solution: `2 × ${paramsB} billion × ${formatNumber(prompt)} = ${flops / 1e12} TFLOP. At ${gpu.bf16Tflops} TFLOP/s that takes **${formatFigure(floorMs)} ms**, against the rule's ${prefillRuleMs(paramsB, prompt)}.`,
    };
  },
} satisfies Exercise;
