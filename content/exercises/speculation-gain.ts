import { tokensPerVerification } from '#engine/napkin/speculation.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatPercent } from '#text/format.ts';

export default {
  title: 'What do the drafts buy?',
  revision: 2,
  rubric: ['correctness'],
  variant(dice) {
    const drafts = dice.pick([3, 4, 5]);
    const acceptance = dice.pick([0.5, 0.6, 0.7, 0.8]);
    const [plainMs, stepMs] = dice.pick([
      [20, 25],
      [30, 36],
      [12, 16],
      [8, 11],
      [45, 54],
    ]);
    const tokens = tokensPerVerification(drafts, acceptance).mean;
    const terms = ['', '²', '³', '⁴', '⁵'].slice(0, drafts).map((power) => `${acceptance}${power}`);
    return {
      kind: 'estimate',
      prompt: `A quiet server takes **${plainMs} ms** a token. With **${drafts} drafts**, a step takes **${stepMs} ms**, and each draft has a **${formatPercent(acceptance)}** chance of being accepted if all before it were. What is TPOT now?`,
      unit: 'ms',
      value: stepMs / tokens,
      tolerance: 0.05,
      mistakes: [
        {
          value: stepMs / (1 + drafts * acceptance),
          feedback: 'That judges each draft alone. Once one is refused, all after it are thrown away.',
        },
        { value: stepMs / (tokens - 1), feedback: 'Every step also yields one token of the model’s own.' },
        { value: stepMs / (drafts + 1), feedback: 'That has every draft accepted.' },
      ],
      hints: [
        'Find the mean number of tokens that a step yields.',
        `It is 1 + ${acceptance} + ${acceptance}² and so on, up to the power ${drafts}.`,
      ],
      solution: `A step yields 1 + ${terms.join(' + ')} = ${formatFigure(tokens)} tokens, so TPOT is ${stepMs} ÷ ${formatFigure(tokens)} = **${formatFigure(stepMs / tokens)} ms**, against ${plainMs}.`,
    };
  },
} satisfies Exercise;
