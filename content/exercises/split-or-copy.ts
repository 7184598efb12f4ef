import type { Exercise } from '#grading/exercise.ts';
import { formatFigure } from '#text/format.ts';

export default {
  title: 'How many GPUs in a replica?',
  revision: 1,
  rubric: ['tradeoffs', 'correctness'],
  variant(dice) {
    const [paramsB, targetMs] = dice.pick([
      [8, 20],
      [32, 15],
      [70, 30],
      [70, 16],
      [70, 11],
      [13, 20],
    ]);
    const stepMs = (gpus: number) => (2 * paramsB) / (3 * gpus) + (gpus > 1 ? 3 : 2);
    const fault = (gpus: number) =>
      2 * paramsB > 65 * gpus
        ? 'The weights leave no room for a cache.'
        : stepMs(gpus) > targetMs
          ? `A step takes ${formatFigure(stepMs(gpus))} ms.`
          : '';
    const best = [1, 2, 4, 8].find((gpus) => !fault(gpus))!;
    return {
      kind: 'choose',
      prompt: `You have eight GPUs for a **${paramsB}B** model in bf16. Each has room for **65 GB** of weights and reads **3,000 GB/s**. A step has 2 ms of overhead, or 3 ms when it is split. A token must take at most **${targetMs} ms**. Which arrangement meets that with the fewest GPUs in a replica?`,
      key: `${best}`,
      options: [1, 2, 4, 8].map((gpus) => ({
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
