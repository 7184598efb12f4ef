import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatNumber } from '#text/format.ts';

export default {
  title: 'Choose a chunk',
  revision: 2,
  rubric: ['correctness', 'tradeoffs'],
  variant(dice) {
    const [paramsB, tflops] = [dice.pick([7, 13, 24, 32]), dice.pick([200, 300, 450, 600])];
    const [budgetMs, otherMs] = [dice.pick([40, 50, 60, 80]), dice.pick([10, 12, 15])];
    const tokenMs = (2 * paramsB) / tflops;
    const tokens = (budgetMs - otherMs) / tokenMs;
    return {
      kind: 'estimate',
      prompt: `A **${paramsB}B** model sustains **${tflops} TFLOP/s**. In a busy step, reading the cache and other overheads take **${otherMs} ms**, on top of the arithmetic. What is the largest chunk that keeps every gap within **${budgetMs} ms**?`,
      unit: 'tokens',
      value: tokens,
      tolerance: 0.08,
      mistakes: [
        {
          value: budgetMs / tokenMs,
          feedback: `That gives the whole budget to arithmetic, and ${otherMs} ms are already spoken for.`,
        },
        { value: 2 * tokens, feedback: 'A token costs two FLOPs for each parameter.' },
      ],
      hints: [
        'How long does one token’s arithmetic take?',
        `${formatFigure(tokenMs)} ms, and you have ${budgetMs - otherMs} ms for them.`,
      ],
      solution: `A token takes 2 × ${paramsB} ÷ ${tflops} = ${formatFigure(tokenMs)} ms. ${budgetMs - otherMs} ms holds **${formatNumber(tokens)} tokens**. Then check what that does to TTFT.`,
    };
  },
} satisfies Exercise;
