import { pairs, permute } from 'd3-array';
import { decodeRuleMs, prefillRuleMs } from '#engine/napkin/rules.ts';
import type { Dice } from '#grading/dice.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatNumber } from '#text/format.ts';
import { dealUntil } from '../dealing.ts';

const halving = (id: string, text: string, phase: string, ms: number) => ({
  id,
  text,
  savedMs: ms / 2,
  why: `${phase} takes ${formatNumber(ms)} ms, so half of it is ${formatNumber(ms / 2)} ms.`,
});

function dealService(dice: Dice) {
  const paramsB = dice.pick([3, 8, 13]);
  const prompt = dice.pick([2000, 4000, 10_000, 20_000, 40_000, 60_000]);
  const output = dice.pick([10, 20, 40, 100, 300, 500]);
  const retrievalMs = dice.pick([30, 60, 120, 200, 400, 800]);
  const halvings = [
    halving('prompt', 'Halve the prompt', 'Prefill', prefillRuleMs(paramsB, prompt)),
    halving('answer', 'Halve the answer', 'Decode', decodeRuleMs(paramsB, output)),
    halving('retrieval', 'Make retrieval twice as fast', 'Retrieval', retrievalMs),
  ];
  return { paramsB, prompt, output, retrievalMs, halvings };
}

export default {
  title: 'Where is the time?',
  revision: 2,
  rubric: ['tradeoffs'],
  variant(dice) {
    const order = dice.shuffle([0, 1, 2]);
    const { paramsB, prompt, output, retrievalMs, halvings } = dealUntil(
      () => dealService(dice),
      (service) => pairs(permute(service.halvings, order)).every(([a, b]) => a.savedMs >= 1.4 * b.savedMs),
    );
    const items = [
      ...permute(halvings, order),
      {
        id: 'stream',
        text: 'Stream the answer',
        savedMs: 0,
        why: 'Streaming shows the first token sooner. The last comes when it always did.',
      },
    ];
    return {
      kind: 'order',
      prompt: `A service spends **${retrievalMs} ms** on retrieval. Then its **${paramsB}B** model reads **${formatNumber(prompt)} tokens** and writes **${output}**. There is no queue. By the rules of thumb, order these changes by how much they cut the **total** time, most first.`,
      items,
      hints: [
        'Sketch the waterfall. Halving a phase saves half of that phase and no more.',
        `Prefill is ${paramsB} × ${prompt / 1000} ms. Decode is 0.5 × ${paramsB} × ${output} ms.`,
      ],
      solution: items.map(({ text, savedMs }) => `${text}: **${formatNumber(savedMs)} ms**.`).join(' '),
    };
  },
} satisfies Exercise;
