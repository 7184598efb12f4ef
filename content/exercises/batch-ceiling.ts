import { GPUS } from '#engine/hardware/gpus.ts';
import { MODELS } from '#engine/hardware/models.ts';
import type { Dice } from '#grading/dice.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatNumber } from '#text/format.ts';
import { memoryGbOf } from '../card-memory.ts';
import { dealUntil, isClearOfWhole, steps } from '../dealing.ts';

const SET_UPS = [
  ['llama-3.1-8b', 'l40s', 1],
  ['llama-3.1-8b', 'a100', 1],
  ['qwen2.5-7b', 'l4', 1],
  ['qwen2.5-32b', 'h200', 1],
  ['qwen2.5-32b', 'h100', 2],
  ['llama-3.1-70b', 'h200', 2],
  ['llama-3.1-70b', 'b200', 1],
] as const;

function dealServer(dice: Dice) {
  const [model, gpu, gpuCount] = dice.pick(SET_UPS);
  const { usableGb } = memoryGbOf({ model, gpu, gpuCount });
  const [paramsB, kb] = [Math.round(MODELS[model].paramsB), Math.round(MODELS[model].kvBytesPerToken / 1000)];
  const [prompt, output] = [dice.pick(steps(2000, 12_000, 1000)), dice.pick([500, 1000, 2000])];
  const [poolGb, requestGb] = [usableGb - 2 * paramsB, ((prompt + output) * kb) / 1e6];
  const gpus = gpuCount === 1 ? `one ${GPUS[gpu].name}` : `two ${GPUS[gpu].name}s`;
  return { gpus, usableGb, paramsB, kb, prompt, output, poolGb, requestGb, room: poolGb / requestGb };
}

export default {
  title: 'How many fit?',
  revision: 2,
  rubric: ['correctness'],
  variant(dice) {
    const { gpus, usableGb, paramsB, kb, prompt, output, poolGb, requestGb, room } = dealUntil(
      () => dealServer(dice),
      (server) => server.room < 50 && isClearOfWhole(server.room),
    );
    return {
      kind: 'estimate',
      prompt: `A model of **${paramsB}B** parameters, at two bytes each, runs on ${gpus} with **${usableGb} GB** usable. Its cache is **${kb} kB a token**. Requests have **${formatNumber(prompt)}** tokens of prompt and **${formatNumber(output)}** of answer. How many fit at their full length?`,
      unit: 'requests',
      value: Math.floor(room),
      tolerance: 0,
      mistakes: [
        { value: Math.ceil(room), feedback: 'The last of those would not fit whole. Round down.' },
        { value: Math.floor(usableGb / requestGb), feedback: 'The weights take their share first.' },
        { value: Math.floor((usableGb - paramsB) / requestGb), feedback: 'Each parameter is two bytes.' },
        {
          value: Math.floor(poolGb / ((output * kb) / 1e6)),
          feedback: 'The prompt’s tokens are in the cache too, for as long as the answer runs.',
        },
      ],
      hints: ['Find what the weights leave, and what one request takes.', `The pool is ${poolGb} GB.`],
      solution: `${usableGb} − ${2 * paramsB} = ${poolGb} GB of pool. A request is ${formatNumber(prompt + output)} × ${kb} kB = ${formatFigure(requestGb)} GB. ${poolGb} ÷ ${formatFigure(requestGb)} = ${formatFigure(room)}, so **${Math.floor(room)}** fit.`,
    };
  },
} satisfies Exercise;
