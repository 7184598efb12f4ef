import { decodeRuleMs, prefillRuleMs } from '#engine/napkin/rules.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatNumber } from '#text/format.ts';

export default {
  title: 'Where is the time?',
  revision: 1,
  rubric: ['tradeoffs'],
  variant(dice) {
    const [job, paramsB, prompt, output, retrievalMs] = dice.pick([
      ['A chat assistant', 8, 2000, 300, 200],
      ['A contract classifier', 8, 40_000, 10, 120],
      ['A search box', 3, 4000, 40, 400],
      ['A report writer', 13, 30_000, 500, 100],
      ['A code completer', 13, 30_000, 30, 60],
    ]);
    const halving = (id: string, text: string, phase: string, ms: number) => ({
      id,
      text,
      savedMs: ms / 2,
      why: `${phase} takes ${formatNumber(ms)} ms, so half of it is ${formatNumber(ms / 2)} ms.`,
    });
    const items = [
      halving('prompt', 'Halve the prompt', 'Prefill', prefillRuleMs(paramsB, prompt)),
      halving('answer', 'Halve the answer', 'Decode', decodeRuleMs(paramsB, output)),
      halving('retrieval', 'Make retrieval twice as fast', 'Retrieval', retrievalMs),
      {
        id: 'stream',
        text: 'Stream the answer',
        savedMs: 0,
        why: 'Streaming shows the first token sooner. The last comes when it always did.',
      },
    ].sort((a, b) => b.savedMs - a.savedMs);
    return {
      kind: 'order',
      prompt: `${job} spends **${retrievalMs} ms** on retrieval. Then its **${paramsB}B** model reads **${formatNumber(prompt)} tokens** and writes **${output}**. There is no queue. By the rules of thumb, order these changes by how much they cut the **total** time, most first.`,
      items,
      hints: [
        'Sketch the waterfall. Halving a phase saves half of that phase and no more.',
        `Prefill is ${paramsB} × ${prompt / 1000} ms. Decode is 0.5 × ${paramsB} × ${output} ms.`,
      ],
      solution: items.map(({ text, savedMs }) => `${text}: **${formatNumber(savedMs)} ms**.`).join(' '),
    };
  },
} satisfies Exercise;
