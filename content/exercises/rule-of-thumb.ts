import { decodeRuleMs, prefillRuleMs } from '#engine/napkin/rules.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatNumber } from '#text/format.ts';

export default {
  title: 'A summary, in your head',
  revision: 1,
  rubric: ['correctness'],
  variant(dice) {
    const paramsB = dice.pick([3, 7, 13, 32]);
    const prompt = dice.pick([20_000, 24_000, 30_000]);
    const output = dice.pick([100, 120, 160]);
    const [prefillMs, decodeMs] = [prefillRuleMs(paramsB, prompt), decodeRuleMs(paramsB, output)];
    return {
      kind: 'estimate',
      prompt: `A **${paramsB}B** model reads a **${formatNumber(prompt)}-token** report and writes a **${output}-token** summary. By the rules of thumb, what is the service time?`,
      unit: 'ms',
      value: prefillMs + decodeMs,
      tolerance: 0.05,
      mistakes: [
        { value: decodeMs, feedback: 'That is decode alone. With a prompt this long, prefill counts.' },
        { value: prefillMs, feedback: 'That is prefill alone. The summary has yet to be written.' },
        {
          value: prefillMs * 1000 + decodeMs,
          feedback: 'The prefill rule takes the prompt in thousands of tokens.',
        },
        {
          value: decodeRuleMs(paramsB, prompt + output),
          feedback: 'You charged the prompt at the price of writing. It is read in one pass.',
        },
        {
          value: prefillMs + 2 * decodeMs,
          feedback: 'A token takes half a millisecond for each billion parameters, not a whole one.',
        },
      ],
      hints: [
        'Work out the two phases separately, then add them.',
        `Prefill is ${paramsB} × ${prompt / 1000}. Decode is 0.5 × ${paramsB} for each of ${output} tokens.`,
      ],
      solution: `Prefill: ${paramsB} × ${prompt / 1000} = ${prefillMs} ms. Decode: 0.5 × ${paramsB} × ${output} = ${formatNumber(decodeMs)} ms. Together, **${formatNumber(prefillMs + decodeMs)} ms**. Even here, writing takes longer than reading.`,
    };
  },
} satisfies Exercise;
