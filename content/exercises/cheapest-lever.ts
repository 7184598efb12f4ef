import { max } from 'd3-array';
import { simulate } from '#engine/simulate.ts';
import { symptomsOf } from '#engine/stats/symptoms.ts';
import type { Exercise, Settings } from '#grading/exercise.ts';
import { formatMs, formatNumber } from '#text/format.ts';
import { CASES, caseScenario } from '../cases.ts';
import { picker, withinMs } from '../controls.ts';
import { GRADED_ON, runsOf, targetChecks } from '../goals.ts';

const CHUNKS = [64, 128, 192, 256, 512, 1024, 2048];
const CACHES = ['bf16', 'fp8'] as const;
const WEIGHTS = ['bf16', 'int8', 'int4'] as const;
/** How far above the reference answer's worst run the budgets lie. */
const SLACK = 1.04;

const stall = (chunk: number) => ({
  id: 'stall' as const,
  levers: { chunk: CHUNKS.indexOf(chunk) },
  solution: `The median is fine, so it is a stall. **A chunk of ${chunk}** meets both budgets at no cost in accuracy.`,
});
const SLOW_DECODE =
  'The median is high, so it is slow decode. Dozens of long answers make the cache a large part of each step';
const NEEDS = [
  ...[128, 192, 256].map(stall),
  {
    id: 'decode' as const,
    levers: { cache: 1 },
    solution: `${SLOW_DECODE}, and **an fp8 cache** is enough.`,
  },
  {
    id: 'decode' as const,
    levers: { cache: 1, weights: 1 },
    solution: `${SLOW_DECODE}, but an fp8 cache alone falls short. **An fp8 cache with int8 weights** is enough.`,
  },
];

/** Any smaller weights risk more than any smaller cache. */
const riskOf = ({ weights, cache }: Settings) => CACHES.length * weights + cache;

export default {
  title: 'Pay no more than you must',
  revision: 2,
  rubric: ['tradeoffs'],
  variant(dice) {
    const { id, levers, solution } = dice.pick(NEEDS);
    const rate = CASES[id].rate + dice.pick([-0.2, -0.1, 0, 0.1, 0.2]);
    const seeds = { practice: dice.seed(), unseen: dice.seed() };
    const start = { chunk: CHUNKS.indexOf(CASES[id].chunk), cache: 0, weights: 0 };
    const reference = { ...start, ...levers };
    function scenarioOf({ chunk, cache, weights }: Settings, traffic: keyof typeof seeds) {
      const scenario = caseScenario(
        id,
        { maxBatchedTokens: CHUNKS[chunk], kvCache: CACHES[cache], weights: WEIGHTS[weights] },
        { seed: seeds[traffic] },
      );
      return { ...scenario, traffic: { ...scenario.traffic, rate } };
    }

    const referenceRuns = (['practice', 'unseen'] as const).flatMap((traffic) =>
      runsOf(scenarioOf(reference, traffic), traffic, symptomsOf),
    );
    const budgetMs = (figure: 'ttftMs' | 'itlMs', stepMs: number) =>
      stepMs * Math.ceil((SLACK * max(referenceRuns, (run) => run[figure])!) / stepMs);
    const targets = {
      ttftMs: id === 'stall' ? budgetMs('ttftMs', 100) : CASES[id].ttftMs,
      itlMs: budgetMs('itlMs', 1),
    };

    return {
      kind: 'tune',
      prompt: `A 13B service on one A100 takes **${formatNumber(rate, 1)} QPS**. It must keep p99 TTFT within **${formatMs(targets.ttftMs)}** and p99 ITL within **${formatMs(targets.itlMs)}**, with no more GPUs. Get it there, **putting no more accuracy at risk than you must**: the cache before the weights, and neither if a setting will do. ${GRADED_ON}`,
      controls: [
        picker('chunk', 'Chunk size', CHUNKS, CASES[id].chunk),
        picker('cache', 'Cache', CACHES),
        picker('weights', 'Weights', WEIGHTS),
      ],
      practiceLabel: 'One simulated practice run. int8 and int4 speeds are extrapolated.',
      check(settings, traffic) {
        const scenario = { ...scenarioOf(settings, traffic), targets };
        const budgets = targetChecks(scenario, traffic, {
          ttftMs: 'TTFT is over budget. A small chunk spends it, and so does a cache that fills.',
          itlMs: 'Set the median beside the p99. Is this a stall, or slow decode?',
        });
        return [
          ...budgets,
          traffic === 'practice'
            ? withinMs('p50 ITL', symptomsOf(simulate(scenario)).itlMedianMs, targets.itlMs, '')
            : {
                label: 'Precision',
                measured: `${WEIGHTS[settings.weights]} weights, ${CACHES[settings.cache]} cache`,
                target: 'it must be no lower than needed',
                met: riskOf(settings) <= riskOf(reference),
                advice: 'A cheaper lever meets these budgets.',
              },
        ];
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
      solution,
    };
  },
} satisfies Exercise;
