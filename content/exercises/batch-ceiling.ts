import { MODELS } from '#engine/hardware/models.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatNumber } from '#text/format.ts';

export default {
  title: 'How many fit?',
  revision: 1,
  rubric: ['correctness'],
  variant(dice) {
    const [id, usableGb, gpus] = dice.pick([
      ['qwen2.5-32b', 128, 'one H200'],
      ['llama-3.1-70b', 256, 'two H200s'],
      ['llama-3.1-8b', 43, 'one L40S'],
    ]);
    const model = MODELS[id];
    const [prompt, output] = dice.pick([
      [2000, 1000],
      [3000, 1000],
      [4000, 2000],
    ]);
    const [paramsB, kb] = [Math.round(model.paramsB), Math.round(model.kvBytesPerToken / 1000)];
    const requestGb = ((prompt + output) * kb) / 1e6;
    const poolGb = usableGb - 2 * paramsB;
    return {
      kind: 'estimate',
      prompt: `A **${paramsB}B** model, at two bytes a parameter, runs on ${gpus} with **${usableGb} GB** usable. Its cache is **${kb} kB a token**. Requests have **${formatNumber(prompt)}** tokens of prompt and **${formatNumber(output)}** of answer. How many fit at their full length?`,
      unit: 'requests',
      value: Math.floor(poolGb / requestGb),
      tolerance: 0.06,
      mistakes: [
        { value: usableGb / requestGb, feedback: 'The weights take their share first.' },
        { value: (usableGb - paramsB) / requestGb, feedback: 'Each parameter is two bytes.' },
        {
          value: poolGb / ((output * kb) / 1e6),
          feedback: 'The prompt’s tokens are in the cache too, for as long as the answer runs.',
        },
      ],
      hints: ['Find what the weights leave, and what one request takes.', `The pool is ${poolGb} GB.`],
      solution: `${usableGb} − ${2 * paramsB} = ${poolGb} GB of pool. A request is ${formatNumber(prompt + output)} × ${kb} kB = ${formatFigure(requestGb)} GB. So **${Math.floor(poolGb / requestGb)}** fit.`,
    };
  },
} satisfies Exercise;
