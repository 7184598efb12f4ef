import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatNumber } from '#text/format.ts';

export default {
  title: 'Send the cache across',
  revision: 2,
  rubric: ['tradeoffs', 'correctness'],
  variant(dice) {
    const [prompt, kb, gigabits] = [
      dice.pick([4000, 6000, 8000, 12_000, 20_000]),
      dice.pick([57, 131, 262, 328]),
      dice.pick([25, 100, 200, 400]),
    ];
    const gb = (prompt * kb) / 1e6;
    const ms = (8000 * gb) / gigabits;
    return {
      kind: 'estimate',
      prompt: `Prefill and decode run on separate GPUs, joined by a **${gigabits}-gigabit** network. Prompts are **${formatNumber(prompt)} tokens**, and the cache is **${kb} kB a token**. At best, how long does one request’s cache take to cross?`,
      unit: 'ms',
      value: ms,
      tolerance: 0.08,
      mistakes: [{ value: ms / 8, feedback: 'Networks are sold in bits, and caches are counted in bytes.' }],
      hints: [
        'Find the cache in GB, and the link in GB a second.',
        `The link carries ${gigabits / 8} GB a second.`,
      ],
      solution: `${formatFigure(gb)} GB ÷ ${gigabits / 8} GB/s = **${formatFigure(ms)} ms**. Unless it overlaps with prefill, the reader sees that as a pause after the first token.`,
    };
  },
} satisfies Exercise;
