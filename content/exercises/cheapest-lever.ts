import { intervalOf, overSeeds } from '#engine/stats/seeds.ts';
import { symptomsOf } from '#engine/stats/symptoms.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatMs } from '#text/format.ts';
import { CASES, caseScenario } from '../cases.ts';
import { picker, withinMs } from '../controls.ts';

const CHUNKS = [64, 128, 192, 256, 512, 1024, 2048];
const CACHES = ['bf16', 'fp8'] as const;
const WEIGHTS = ['bf16', 'int8', 'int4'] as const;

export default {
  title: 'Pay no more than you must',
  revision: 1,
  rubric: ['tradeoffs'],
  variant(dice) {
    const [id, itlMs] = dice.pick([
      ['stall', 45],
      ['stall', 48],
      ['decode', 31],
      ['decode', 32],
    ]);
    const { ttftMs, chunk } = CASES[id];
    const seeds = { practice: dice.seed(), unseen: dice.seed() };
    const start = { chunk: CHUNKS.indexOf(chunk), cache: 0, weights: 0 };
    const reference = id === 'stall' ? { ...start, chunk: CHUNKS.indexOf(192) } : { ...start, cache: 1 };
    return {
      kind: 'tune',
      prompt: `A 13B service must keep p99 TTFT within **${formatMs(ttftMs)}** and p99 ITL within **${itlMs} ms**, with no more GPUs. Get it there, **putting no more accuracy at risk than you must**: the cache before the weights, and neither if a setting will do.`,
      controls: [
        picker('chunk', 'Chunk size', CHUNKS, chunk),
        picker('cache', 'Cache', CACHES),
        picker('weights', 'Weights', WEIGHTS),
      ],
      practiceLabel: 'One simulated practice run. int8 and int4 speeds are extrapolated.',
      check(settings, traffic) {
        const levers = {
          maxBatchedTokens: CHUNKS[settings.chunk],
          kvCache: CACHES[settings.cache],
          weights: WEIGHTS[settings.weights],
        };
        const runs = overSeeds(
          caseScenario(id, levers, { seed: seeds[traffic] }),
          traffic === 'practice' ? 1 : 5,
          symptomsOf,
        );
        const typical = (name: 'ttftMs' | 'itlMs' | 'itlMedianMs') =>
          intervalOf(runs.map((each) => each[name])).median;
        const budgets = [
          withinMs('p99 TTFT', typical('ttftMs'), ttftMs, 'So small a chunk spends more TTFT than you have.'),
          withinMs(
            'p50 ITL',
            typical('itlMedianMs'),
            itlMs,
            'Even the median misses, so this is slow decode.',
          ),
          withinMs(
            'p99 ITL',
            typical('itlMs'),
            itlMs,
            'Set the median beside the p99. Is this a stall, or slow decode?',
          ),
        ];
        const isFrugal = settings.weights === 0 && settings.cache <= reference.cache;
        const thrift = {
          label: 'Precision',
          measured: `${levers.weights} weights, ${levers.kvCache} cache`,
          target: 'no lower than needed',
          met: isFrugal,
          advice: 'A cheaper lever meets these budgets.',
        };
        return traffic === 'practice' ? budgets : [...budgets, thrift];
      },
      reference,
      mistakes: [
        { ...reference, weights: 2 },
        id === 'stall' ? { ...start, cache: 1 } : { ...start, chunk: CHUNKS.indexOf(256) },
      ],
      hints: [
        'Read the median before you touch anything.',
        id === 'stall'
          ? 'The median is fine, so something is interrupting.'
          : 'The median is high too, so a step reads too many bytes.',
      ],
      solution:
        id === 'stall'
          ? 'The median is fine, so it is a stall. **A chunk of 192** meets both budgets at no cost in accuracy.'
          : 'The median is high, so it is slow decode. Dozens of long answers make the cache most of each step, and **an fp8 cache** is enough.',
    };
  },
} satisfies Exercise;
