import { range } from 'd3-array';
import { memoryOf } from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { simulate } from '#engine/simulate.ts';
import { symptomsOf } from '#engine/stats/symptoms.ts';
import type { Amount, Check, Exercise, Part, Settings } from '#grading/exercise.ts';
import { formatGb, formatMs, formatNumber } from '#text/format.ts';
import { CASES, caseScenario } from '../cases.ts';
import { picker } from '../controls.ts';
import { GRADED_ON, targetChecks } from '../goals.ts';

const BATCHES = [8, 12, 16, 24, 36, 48, 64, 96, 128, 256];
const CACHES = ['bf16', 'fp8'] as const;
const WEIGHTS = ['bf16', 'int8', 'int4'] as const;
const SAMPLES = [20, 200, 2000];
const {
  ttftMs: TTFT_MS,
  itlMs: ITL_MS,
  rate: RATE,
  prompt: PROMPT,
  output: OUTPUT,
  chunk: CHUNK,
} = CASES.worked;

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
  revision: 2,
  // Every version is passed by the same set-up.
  offersNewNumbers: false,
  rubric: ['rigour', 'tradeoffs', 'communication'],
  variant(dice) {
    const seeds = { practice: dice.seed(), unseen: dice.seed() };
    const longTokens = dice.pick(range(1200, 1700, 20));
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
    const plain = memoryFor({ ...reference, cache: 0, weights: 0 });

    /** What a reviewer would object to in a run, whatever its p99s. */
    function objectionsTo(settings: Settings): Check[] {
      const limit = BATCHES[settings.batch];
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
        {
          label: 'Batch limit',
          measured: `${limit}`,
          target: 'no more than fit in memory',
          met: limit <= fitsOf(memoryFor(settings)),
          advice: 'Memory cannot hold that many long requests.',
        },
      ];
    }
    const ownRunChecks = (settings: Settings) =>
      targetChecks(scenarioOf(settings), 'practice', {
        ttftMs: 'The run misses its TTFT budget.',
        itlMs: 'The run misses its ITL budget.',
      });

    return {
      kind: 'defend',
      prompt: `Find a set-up that keeps p99 TTFT within **${TTFT_MS} ms** and p99 ITL within **${ITL_MS} ms**, save the run, and make your case. The A100 has **${formatGb(plain.usableBytes)}** usable. In bf16 the weights are **${formatGb(plain.weightBytes)}** and the cache is **${formatNumber(plain.kvBytesPerToken / 1e6, 2)} MB a token**. Plan memory for requests of **${formatNumber(longTokens)} tokens**. ${GRADED_ON}`,
      table: [
        ['Model', 'Server', 'Load', 'Median lengths', 'Budgets at p99'],
        [
          plain.model.name,
          `vLLM on one ${plain.gpu.name}, chunk size ${formatNumber(CHUNK)}`,
          `${RATE} requests a second, at random, open loop`,
          `${PROMPT[0]} tokens in, ${OUTPUT[0]} out`,
          `TTFT ${formatMs(TTFT_MS)}, ITL ${formatMs(ITL_MS)}`,
        ],
      ],
      controls: [
        picker('batch', 'Batch limit', BATCHES, 24),
        picker('cache', 'Cache', CACHES),
        picker('weights', 'Weights', WEIGHTS),
        picker('sample', 'Requests', SAMPLES),
        picker('lengths', 'Lengths', ['equal', 'mixed']),
      ],
      practiceLabel: 'One simulated run. int8 and int4 speeds are extrapolated.',
      check(settings, traffic) {
        if (traffic === 'practice') return ownRunChecks(settings);
        const luck = 'It does not hold on traffic that you have not seen.';
        const unseen = targetChecks(
          caseScenario('worked', leversOf(settings), { seed: seeds.unseen }),
          traffic,
          { ttftMs: luck, itlMs: luck },
        );
        return [
          ...objectionsTo(settings),
          ...ownRunChecks(settings).map((check) => ({ ...check, label: `${check.label} in the cited run` })),
          ...unseen.map((check) => ({ ...check, label: `${check.label} on unseen traffic` })),
        ];
      },
      exhibit: (settings) => ({
        panels: [],
        files: [],
        notes: [...ownRunChecks(settings), ...objectionsTo(settings)].flatMap(({ met, advice }) =>
          met ? [] : advice,
        ),
      }),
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
        `The pool is ${formatGb(plain.usableBytes)} less the weights. int4 is about a quarter of bf16, and an fp8 cache is half.`,
      ],
      solution: `“We will ship **int4 weights with an fp8 cache and a batch limit of 36**. On about 2,000 mixed requests at ${RATE}/s, open loop, p99 TTFT is ${formatMs(best.ttftMs)} and p99 ITL is ${formatMs(best.itlMs)}. The pool is ${formatGb(best.poolBytes)}, which holds ${fitsOf(best)} long requests. int8 missed ITL, and a batch limit of 8 missed TTFT. Published perplexity for int4 goes from 4.88 to 4.97. The fp8 cache is unmeasured, so we will compare answers on our own questions before launch.”`,
    };
  },
} satisfies Exercise;
