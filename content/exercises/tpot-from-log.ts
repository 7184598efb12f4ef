import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatNumber } from '#text/format.ts';

export default {
  title: 'Read one log line',
  revision: 2,
  rubric: ['correctness', 'rigour'],
  variant(dice) {
    const ttftMs = dice.pick([900, 1200, 1600]);
    const gaps = dice.pick([10, 12, 15]);
    const usualMs = dice.pick([10, 15, 20, 25, 40]);
    const stallMs = dice.pick([300, 450, 600, 900]);
    const decodeMs = (gaps - 1) * usualMs + stallMs;
    return {
      kind: 'estimate',
      prompt:
        'A customer says that their answer froze halfway. This is what the client logged. What TPOT will the dashboard show for the request?',
      table: [
        ['First token', 'Last token', 'Tokens', 'Median gap', 'Longest gap'],
        [
          `${formatNumber(ttftMs)} ms`,
          `${formatNumber(ttftMs + decodeMs)} ms`,
          `${gaps + 1}`,
          `${usualMs} ms`,
          `${stallMs} ms`,
        ],
      ],
      unit: 'ms',
      value: decodeMs / gaps,
      tolerance: 0.025,
      mistakes: [
        { value: decodeMs / (gaps + 1), feedback: `${gaps + 1} tokens have only ${gaps} gaps between them.` },
        {
          value: (ttftMs + decodeMs) / (gaps + 1),
          feedback:
            'That spreads the wait for the first token over the rest. TPOT starts at the first token.',
        },
        {
          value: usualMs,
          feedback: 'That is the median gap. TPOT is the mean, and the stall pulls it up.',
        },
        {
          value: stallMs,
          feedback: 'That is the worst ITL, which is what the customer noticed. TPOT averages it away.',
        },
      ],
      hints: [
        'TPOT is the mean gap between one token and the next.',
        `${gaps + 1} tokens have ${gaps} gaps, which fill the time from the first token to the last.`,
      ],
      solution: `(${formatNumber(ttftMs + decodeMs)} − ${formatNumber(ttftMs)}) ÷ ${gaps} = **${formatFigure(decodeMs / gaps)} ms**. A freeze of ${stallMs} ms shows as ${formatNumber(decodeMs / gaps - usualMs)} ms more than the usual gap. In an answer of 200 tokens it would be ${formatNumber((stallMs - usualMs) / 199, 1)} ms more, and nobody watching TPOT would know.`,
    };
  },
} satisfies Exercise;
