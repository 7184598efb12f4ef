import type { Exercise } from '#grading/exercise.ts';
import { formatDollars } from '#text/format.ts';
import { BOT } from '../bot.ts';
import { botOnGpu } from '../bot-scenarios.ts';
import { picker } from '../controls.ts';
import { GRADED_ON, targetChecks } from '../goals.ts';

const WEIGHTS = ['bf16', 'fp8', 'int4'] as const;
const CACHES = ['bf16', 'fp8'] as const;
/** Open LLM Leaderboard v2 against bf16, for Llama-3.1-8B-Instruct: Kurtic et al., arXiv 2411.02355. */
const RECOVERY = { bf16: 100, fp8: 101.2, int4: 96.1 };
const DOLLARS_PER_GPU_HOUR = 3;

export default {
  title: 'Hold the bill',
  revision: 2,
  rubric: ['tradeoffs', 'rigour'],
  variant(dice) {
    const replicas = dice.pick([2, 3, 4, 5]);
    // How many levers it takes, and a load on each replica that needs exactly those.
    const [needed, eachRate] = dice.pick([
      [1, 5],
      [1, 6],
      [2, 14],
      [2, 16],
      [3, 23],
      [3, 24],
    ]);
    const rate = replicas * eachRate;
    const seeds = { practice: dice.seed(), unseen: dice.seed() };
    const budget = replicas * DOLLARS_PER_GPU_HOUR;
    const withLevers = (count: number) => ({
      prefix: Number(count > 0),
      weights: Number(count > 1),
      cache: Number(count > 2),
      replicas,
    });
    const reference = withLevers(needed);
    return {
      kind: 'tune',
      prompt: `The bot is now sold to other shops, and peaks at **${rate} QPS**. Drafts are rarely accepted on their traffic, so speculation is out. Keep p99 within **2 s** for **${formatDollars(budget)} an hour**, at an assumed ${formatDollars(DOLLARS_PER_GPU_HOUR)} a GPU, with weights that keep **99%** of the published score on the harder tests. Quantize no more than you must. ${GRADED_ON}`,
      controls: [
        picker('weights', 'Weights', WEIGHTS),
        picker('cache', 'Cache', CACHES),
        picker('prefix', 'Prompt opens with', ['the name', '1,000 shared tokens']),
        { id: 'replicas', label: 'Replicas', min: 1, max: 24, step: 1, start: 1 },
      ],
      practiceLabel: 'One simulated practice run, of a minute. int4 speed is extrapolated.',
      check(settings, traffic) {
        const weights = WEIGHTS[settings.weights];
        const seconds = traffic === 'practice' ? 60 : 180;
        const scenario = botOnGpu(
          { rate, seconds, sharedPrefix: settings.prefix ? { groups: 16, tokens: 1000 } : null },
          { weights, kvCache: CACHES[settings.cache], replicas: settings.replicas },
          { seed: seeds[traffic], targets: { e2eMs: BOT.targetP99Ms } },
        );
        const cost = settings.replicas * DOLLARS_PER_GPU_HOUR;
        const isFrugal = settings.weights + settings.cache < needed;
        return [
          {
            label: 'Cost',
            measured: `${formatDollars(cost)} an hour`,
            target: `at most ${formatDollars(budget)}`,
            met: cost <= budget,
            advice: 'That is over budget. Get more from each GPU.',
          },
          {
            label: 'Published score',
            measured: `${RECOVERY[weights]}%`,
            target: 'at least 99%',
            met: RECOVERY[weights] >= 99,
            advice: 'int4 gives up too much on the harder tests.',
          },
          ...targetChecks(scenario, traffic, {
            e2eMs: 'Under load, prefill is a large part of the GPU’s time. Which levers cut it?',
          }),
          ...(traffic === 'unseen'
            ? [
                {
                  label: 'Precision',
                  measured: `${weights} weights, ${CACHES[settings.cache]} cache`,
                  target: 'it must be no lower than needed',
                  met: isFrugal,
                  advice: 'Less quantization would have done.',
                },
              ]
            : []),
        ];
      },
      reference,
      mistakes: [
        { ...reference, weights: 2 },
        withLevers(needed - 1),
        ...(needed < 3 ? [withLevers(3)] : []),
      ],
      hints: [
        'The budget fixes the number of replicas. Set that first.',
        'Start with the lever that cannot change an answer, and stop when p99 holds.',
      ],
      solution: `**${replicas} replicas, with ${['the shared text first', 'fp8 weights', 'an fp8 cache'].slice(0, needed).join(', and ')}.** The prefix removes two thirds of prefill for nothing. fp8 weights come next, and the cache matters only once the batch is large.`,
    };
  },
} satisfies Exercise;
