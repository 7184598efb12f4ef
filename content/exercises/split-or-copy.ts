import type { Dice } from '#grading/dice.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure } from '#text/format.ts';
import { dealUntil } from '../dealing.ts';

const SPLITS = [1, 2, 4, 8];

function dealModel(dice: Dice) {
  const [paramsB, targetMs] = [
    dice.pick([8, 13, 24, 30, 49, 70, 123]),
    dice.pick([8, 10, 12, 15, 20, 25, 30, 40]),
  ];
  const stepMs = (gpus: number) => (2 * paramsB) / (3 * gpus) + (gpus > 1 ? 3 : 2);
  const fault = (gpus: number) => {
    if (2 * paramsB > 65 * gpus) return 'The weights leave no room for a cache.';
    return stepMs(gpus) > targetMs ? `A step takes ${formatFigure(stepMs(gpus))} ms.` : '';
  };
  const isClose = SPLITS.some((gpus) => Math.abs(stepMs(gpus) / targetMs - 1) < 0.04);
  return { paramsB, targetMs, stepMs, fault, isClose };
}

export default {
  title: 'How many GPUs in a replica?',
  revision: 2,
  rubric: ['tradeoffs', 'correctness'],
  variant(dice) {
    const best = dice.pick(SPLITS);
    const { paramsB, targetMs, stepMs, fault } = dealUntil(
      () => dealModel(dice),
      (model) => !model.isClose && SPLITS.find((gpus) => !model.fault(gpus)) === best,
    );
    return {
      kind: 'choose',
      prompt: `You have eight GPUs for a model of **${paramsB}B** parameters in bf16. Each has room for **65 GB** of weights and reads **3,000 GB/s**. A step has 2 ms of overhead, or 3 ms when it is split. A token must take at most **${targetMs} ms**. Which arrangement meets that with the fewest GPUs in a replica?`,
      key: `${best}`,
      options: SPLITS.map((gpus) => ({
        id: `${gpus}`,
        text: `${8 / gpus} × ${gpus}: ${gpus === 1 ? 'a replica on each GPU' : `each replica split across ${gpus}`}`,
        feedback:
          fault(gpus) ||
          (gpus === best
            ? `It fits, and a step takes ${formatFigure(stepMs(gpus))} ms.`
            : 'That works, but it spends more on communication than it must, and one failure takes more with it.'),
      })),
      hints: [
        'Split only as far as you must, and copy the rest.',
        `The weights are ${2 * paramsB} GB. Check that they fit, and then the time to read them.`,
      ],
      solution: `**${best} to a replica** is the fewest that both fits and meets the target, at ${formatFigure(stepMs(best))} ms a step.`,
    };
  },
} satisfies Exercise;
