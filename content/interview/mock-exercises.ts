// The mock interview's own questions. Its others come from chapters that use the same system.
import type { Dice } from '#grading/dice.ts';
import type { Amount, Exercise } from '#grading/exercise.ts';
import { formatFigure, formatNumber } from '#text/format.ts';
import { steps } from '../dealing.ts';
import { spoken } from './questions.ts';

const [WEIGHTS_GB, GB_PER_MS, TOKEN_MB] = [26, 2.039, 0.82];

function estimate(
  title: string,
  ask: (dice: Dice) => {
    prompt: string;
    unit: Amount['unit'];
    value: number;
    tolerance: number;
    slip: [number, string];
    working: string;
  },
): Exercise {
  return {
    title,
    revision: 2,
    rubric: ['correctness'],
    variant(dice) {
      const { prompt, unit, value, tolerance, slip, working } = ask(dice);
      return {
        kind: 'estimate',
        prompt,
        unit,
        value,
        tolerance,
        mistakes: [{ value: slip[0], feedback: slip[1] }],
        hints: [working],
        solution: `${working} That is **${formatFigure(value)} ${unit}**.`,
      };
    },
  };
}

export const MOCK_EXERCISES: Record<string, Exercise> = {
  total: estimate('How long is one answer?', (dice) => {
    const tokens = dice.pick([...steps(100, 280, 20), ...steps(300, 900, 50)]);
    return {
      prompt: `We run a writing assistant: Llama-2-**13B** in bf16 on an A100, which reads **2,039 GB/s**. With nobody else on it, what is the least time for a **${tokens}-token** answer to a short prompt?`,
      unit: 's',
      value: (tokens * WEIGHTS_GB) / GB_PER_MS / 1000,
      tolerance: 0.1,
      slip: [
        (tokens * 6.5) / 1000,
        'That is the rule of thumb, or one byte a parameter. Use this card’s bandwidth and 26 GB.',
      ],
      working: `Each token reads 26 GB, which takes 12.8 ms, and there are ${tokens}.`,
    };
  }),
  step: estimate('One step at a time', (dice) => {
    const bandwidth = dice.pick([
      ...steps(600, 1400, 100),
      ...steps(1600, 3000, 200),
      ...steps(3500, 8000, 500),
    ]);
    return {
      prompt: `Let us take it in pieces. That 13B model has two bytes a parameter, and a decode step reads them all. On a card that reads **${formatNumber(bandwidth)} GB/s**, how long is one step?`,
      unit: 'ms',
      value: (1000 * WEIGHTS_GB) / bandwidth,
      tolerance: 0.1,
      slip: [(500 * WEIGHTS_GB) / bandwidth, 'Each parameter is two bytes.'],
      working: `26 GB ÷ ${formatNumber(bandwidth)} GB/s.`,
    };
  }),
  batch: estimate('Now it is busy', (dice) => {
    // Up to 46 GB of cache, which is about what fits beside the weights.
    const thousands = dice.pick([0.5, 1, 2]);
    const batch = dice.pick([...steps(6, 28, 2), ...steps(32, 56, 4)]) / thousands;
    const cacheGb = batch * thousands * TOKEN_MB;
    return {
      prompt: `Good. The weights are still **26 GB**, read at **2,039 GB/s**. Now **${batch} requests** share each step, each with **${formatNumber(1000 * thousands)} tokens** of cache at **0.82 MB a token**. What is the least time for a step?`,
      unit: 'ms',
      value: (WEIGHTS_GB + cacheGb) / GB_PER_MS,
      tolerance: 0.05,
      slip: [WEIGHTS_GB / GB_PER_MS, 'The step reads every request’s cache as well.'],
      working: `26 GB of weights and ${formatFigure(cacheGb)} GB of cache, at 2,039 GB/s.`,
    };
  }),
  defence: spoken(
    'Defend it',
    'Suppose that you have proposed an fp8 cache and a smaller chunk for this service, and I am the reviewer. Convince me that it is safe to ship.',
    [
      'I would show p99 TTFT and p99 ITL together, from thousands of mixed requests on an open loop.',
      'The batch limit comes from the pool divided by a long request’s cache.',
      'The smaller chunk spends TTFT, and here is how much we have left.',
      'The fp8 cache is unmeasured for this model, so we will compare answers on our own questions.',
    ],
    ['rigour', 'tradeoffs', 'communication'],
  ),
};
