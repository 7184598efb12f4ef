import { sum } from 'd3-array';
import { GPUS } from '#engine/hardware/gpus.ts';
import { computeMs, readMs } from '#engine/napkin/floors.ts';
import type { Dice } from '#grading/dice.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatMs, formatNumber } from '#text/format.ts';
import { memoryGbOf } from '../card-memory.ts';
import { dealUntil } from '../dealing.ts';

const HOST_GB_PER_S = 32;

const UPGRADES = [
  { id: 'compute', text: 'A card with twice the TFLOP/s', effect: 'That speeds up prefill only.' },
  { id: 'bandwidth', text: 'A card with twice the memory bandwidth', effect: 'That speeds up decode only.' },
  {
    id: 'memory',
    text: 'A card with twice the memory',
    effect: 'That helps only if the weights do not fit.',
  },
  {
    id: 'retrieval',
    text: 'A retrieval service that is twice as fast',
    effect: 'That leaves the model alone.',
  },
];

function dealService(dice: Dice) {
  const gpuId = dice.pick(['l4', 'l40s', 'a100', 'h100']);
  const [gpu, { usableGb }] = [GPUS[gpuId], memoryGbOf({ gpu: gpuId })];
  const paramsB = dice.pick([3, 8, 13, 32]);
  const [prompt, output] = [dice.pick([500, 1500, 8000, 12_000]), dice.pick([3, 5, 40, 200, 400])];
  const retrievalMs = dice.pick([50, 150, 400, 900]);
  const phasesWith = (upgrade?: string) => {
    const gain = (id: string) => (id === upgrade ? 2 : 1);
    const heldGb = Math.min(2 * paramsB, usableGb * gain('memory'));
    const readingMs = readMs(1e9 * heldGb, gpu) / gain('bandwidth');
    return {
      retrieval: retrievalMs / gain('retrieval'),
      prefill: Math.max(readingMs, computeMs(2e9 * paramsB * prompt, gpu) / gain('compute')),
      decode: (output - 1) * readingMs,
      fetching: (output * 1000 * (2 * paramsB - heldGb)) / HOST_GB_PER_S,
    };
  };
  const totalMs = (upgrade?: string) => sum(Object.values(phasesWith(upgrade)));
  const savedMs = (upgrade: string) => totalMs() - totalMs(upgrade);
  return { gpu, usableGb, paramsB, prompt, output, retrievalMs, phases: phasesWith(), totalMs, savedMs };
}

export default {
  title: 'Spend the upgrade budget',
  revision: 2,
  rubric: ['tradeoffs', 'correctness'],
  variant(dice) {
    const best = dice.pick(UPGRADES);
    const { gpu, usableGb, paramsB, prompt, output, retrievalMs, phases, totalMs } = dealUntil(
      () => dealService(dice),
      ({ savedMs }) => UPGRADES.every(({ id }) => id === best.id || savedMs(best.id) > 2 * savedMs(id)),
    );
    const fetching = phases.fetching
      ? `Fetching the ${2 * paramsB - usableGb} GB that do not fit takes ${formatMs(phases.fetching)} more.`
      : 'The weights fit, and more room would not read them faster.';
    return {
      kind: 'choose',
      prompt: `A request spends **${retrievalMs} ms** on retrieval. Then the **${paramsB}B** model, at two bytes a parameter, reads **${formatNumber(prompt)} tokens** and writes **${output}**, with no queue. The GPU does **${gpu.bf16Tflops} TFLOP/s**, reads **${formatNumber(gpu.bandwidthGbPerS)} GB/s** and has **${usableGb} GB** usable. Any weights that do not fit are fetched for every token at ${HOST_GB_PER_S} GB/s. Which upgrade cuts the total time most?`,
      options: UPGRADES.map(({ id, text, effect }) => ({
        id,
        text,
        feedback: `${effect} It takes the floor from ${formatMs(totalMs())} to ${formatMs(totalMs(id))}.`,
      })),
      key: best.id,
      hints: [
        'Check that the weights fit, and then find the longest phase. Each has its own limit.',
        `Prefill is ${2 * paramsB} billion FLOPs for each of ${formatNumber(prompt)} tokens. Decode reads ${2 * paramsB} GB for each token after the first.`,
      ],
      solution: `Retrieval takes ${retrievalMs} ms, prefill at least ${formatMs(phases.prefill)} and decode ${formatMs(phases.decode)}. ${fetching} So buy **a${best.text.slice(1)}**.`,
    };
  },
} satisfies Exercise;
