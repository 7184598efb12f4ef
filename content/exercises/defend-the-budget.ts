import { memoryOf } from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { simulate } from '#engine/simulate.ts';
import { intervalOf, overSeeds } from '#engine/stats/seeds.ts';
import { symptomsOf } from '#engine/stats/symptoms.ts';
import type { Amount, Exercise, Part, Settings } from '#grading/exercise.ts';
import { formatGb, formatMs, formatNumber } from '#text/format.ts';
import { CASES, caseScenario } from '../cases.ts';
import { picker, withinMs } from '../controls.ts';

const BATCHES = [8, 12, 16, 24, 36, 48, 64, 96, 128, 256];
const CACHES = ['bf16', 'fp8'] as const;
const WEIGHTS = ['bf16', 'int8', 'int4'] as const;
const SAMPLES = [20, 200, 2000];
const { ttftMs: TTFT_MS, itlMs: ITL_MS } = CASES.worked;

const SAME = 'Nothing: it is still 16-bit';
const UNMEASURED = 'Unmeasured for this model; we will compare answers on our own questions';
const option = (id: string, text: string, feedback: string) => ({ id, text, feedback });
const WEIGHT_COSTS = [
  option('bf16', SAME, 'That is the claim for bf16 weights.'),
  option('int8', UNMEASURED, 'That is the claim for weights-only int8, which nobody has published.'),
  option(
    'int4',
    'WikiText-2 perplexity goes from 4.88 to 4.97 (AWQ, from OmniServe)',
    'That is the published figure for int4.',
  ),
  option(
    'w8a8',
    'WikiText-2 perplexity goes from 4.88 to 4.95 (W8A8, from OmniServe)',
    'That figure is for 8-bit arithmetic and cache too, which this run does not use.',
  ),
];
const CACHE_COSTS = [
  option('bf16', SAME, 'That is the claim for a bf16 cache.'),
  option('fp8', UNMEASURED, 'That is the claim for an fp8 cache.'),
  option(
    'free',
    'Nothing: quantizing the cache leaves the weights alone',
    'Rounded keys and values can still change the answers.',
  ),
];

const cited = (
  id: string,
  label: string,
  unit: Amount['unit'],
  value: number,
  tolerance: number,
  slips: [number, string][],
): Part => ({
  kind: 'estimate',
  id,
  label,
  unit,
  value,
  tolerance,
  mistakes: slips
    .filter(([slip]) => Math.abs(slip / value - 1) > 2 * tolerance)
    .map(([slip, feedback]) => ({ value: slip, feedback })),
});

export default {
  title: 'Defend the budget',
  revision: 1,
  rubric: ['rigour', 'tradeoffs', 'communication'],
  variant(dice) {
    const seeds = { practice: dice.seed(), unseen: dice.seed() };
    const longTokens = dice.pick([1400, 1500, 1600]);
    const leversOf = ({ batch, cache, weights }: Settings) => ({
      maxSeqs: BATCHES[batch],
      kvCache: CACHES[cache],
      weights: WEIGHTS[weights],
    });
    const scenarioOf = (settings: Settings) =>
      caseScenario('worked', leversOf(settings), {
        seed: seeds.practice,
        requests: SAMPLES[settings.sample],
        isEqual: settings.lengths === 0,
      });
    const readingsOf = (settings: Settings) => symptomsOf(simulate(scenarioOf(settings)));
    const memoryFor = (settings: Settings) => memoryOf(scenarioOf(settings).server as StepServer);
    const fitsOf = ({ poolBytes, kvBytesPerToken }: { poolBytes: number; kvBytesPerToken: number }) =>
      Math.floor(poolBytes / (longTokens * kvBytesPerToken));
    const reference = { batch: BATCHES.indexOf(36), cache: 1, weights: 2, sample: 2, lengths: 1 };
    const best = { ...readingsOf(reference), ...memoryFor(reference) };

    return {
      kind: 'defend',
      prompt: `Find a set-up that keeps p99 TTFT within **${TTFT_MS} ms** and p99 ITL within **${ITL_MS} ms**, save the run, and make your case. The A100 has **72.6 GB** usable. In bf16 the weights are **26 GB** and the cache is **0.82 MB a token**. Plan memory for requests of **${formatNumber(longTokens)} tokens**.`,
      controls: [
        picker('batch', 'Batch limit', BATCHES, 24),
        picker('cache', 'Cache', CACHES),
        picker('weights', 'Weights', WEIGHTS),
        picker('sample', 'Requests', SAMPLES),
        picker('lengths', 'Lengths', ['equal', 'mixed']),
      ],
      practiceLabel: 'Your simulated run. int8 and int4 speeds are extrapolated.',
      check(settings, traffic) {
        const own = readingsOf(settings);
        const ownRun = [
          withinMs('p99 TTFT', own.ttftMs, TTFT_MS, 'The run that you cite misses its TTFT budget.'),
          withinMs('p99 ITL', own.itlMs, ITL_MS, 'The run that you cite misses its ITL budget.'),
        ];
        if (traffic === 'practice') return ownRun;
        const unseen = overSeeds(
          caseScenario('worked', leversOf(settings), { seed: seeds.unseen }),
          5,
          symptomsOf,
        );
        const typical = (name: 'ttftMs' | 'itlMs') => intervalOf(unseen.map((each) => each[name])).median;
        const [limit, fits] = [BATCHES[settings.batch], fitsOf(memoryFor(settings))];
        const luck = 'It does not hold on traffic that you have not seen.';
        return [
          {
            label: 'Sample',
            measured: `about ${formatNumber(SAMPLES[settings.sample])} requests`,
            target: 'at least 1,000',
            met: SAMPLES[settings.sample] >= 1000,
            advice: 'So few requests can pass by luck.',
          },
          {
            label: 'Lengths',
            measured: settings.lengths ? 'mixed' : 'equal',
            target: 'as in production',
            met: settings.lengths === 1,
            advice: 'Equal lengths hide the long requests that make the tail.',
          },
          ...ownRun,
          withinMs('TTFT on five unseen runs', typical('ttftMs'), TTFT_MS, luck),
          withinMs('ITL on five unseen runs', typical('itlMs'), ITL_MS, luck),
          {
            label: 'Batch limit',
            measured: `${limit}`,
            target: 'no more than fit in memory',
            met: limit <= fits,
            advice: 'Memory cannot hold that many long requests.',
          },
        ];
      },
      citations(settings) {
        const { ttftMs, itlMs, itlMedianMs } = readingsOf(settings);
        const memory = memoryFor(settings);
        // Against what the run displays, which is rounded.
        const shown = (ms: number) => (ms < 1000 ? Math.round(ms) : ms);
        const toleranceFor = (ms: number) => (ms < 1000 ? 0.02 : 0.05);
        return [
          cited('ttft', 'That run’s p99 TTFT:', 'ms', shown(ttftMs), toleranceFor(ttftMs), [
            [TTFT_MS, 'That is the budget, not the measurement.'],
          ]),
          cited('itl', 'That run’s p99 ITL:', 'ms', shown(itlMs), 0.02, [
            [itlMedianMs, 'That is the median.'],
            [ITL_MS, 'That is the budget, not the measurement.'],
          ]),
          cited('fits', 'Long requests that fit, at its precisions:', 'requests', fitsOf(memory), 0.05, [
            [fitsOf({ ...memory, poolBytes: memory.usableBytes }), 'The weights take their share first.'],
            [fitsOf(memoryFor({ ...settings, cache: 0 })), 'An fp8 cache takes half the bytes a token.'],
            [fitsOf(memoryFor({ ...settings, weights: 0 })), 'Smaller weights leave a larger pool.'],
          ]),
          {
            kind: 'choose',
            id: 'weights',
            label: 'What its weights cost in accuracy:',
            options: WEIGHT_COSTS,
            key: WEIGHTS[settings.weights],
          },
          {
            kind: 'choose',
            id: 'cache',
            label: 'What its cache costs in accuracy:',
            options: CACHE_COSTS,
            key: CACHES[settings.cache],
          },
        ];
      },
      checklist: [
        'It opens with the decision, and gives both p99s beside their budgets.',
        'It says how the load was sent, and how much of it.',
        'It names a cheaper set-up that was tried, and why that failed.',
        'It says what is still unmeasured, and how it will be measured.',
      ],
      reference,
      mistakes: [
        { ...reference, sample: 0 },
        { ...reference, lengths: 0 },
        { ...reference, weights: 1 },
        { ...reference, weights: 1, batch: 0 },
        { ...reference, batch: BATCHES.length - 1 },
      ],
      hints: [
        'Mend the test before the server: many requests, of mixed lengths.',
        'Walk the chain, and save the failures too. They show why you paid what you did.',
        'The pool is 72.6 GB less the weights. int4 is a quarter of bf16, and an fp8 cache is half.',
      ],
      solution: `“We will ship **int4 weights with an fp8 cache and a batch limit of 36**. On about 2,000 mixed requests at 2/s, open loop, p99 TTFT is ${formatMs(best.ttftMs)} and p99 ITL is ${formatMs(best.itlMs)}. The pool is ${formatGb(best.poolBytes)}, which holds ${fitsOf(best)} long requests. int8 missed ITL, and a smaller batch missed TTFT. Published perplexity for int4 goes from 4.88 to 4.97. The fp8 cache is unmeasured, so we will compare answers on our own questions before launch.”`,
    };
  },
} satisfies Exercise;
