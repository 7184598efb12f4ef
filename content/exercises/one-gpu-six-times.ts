import { spreadOf } from '#engine/stats/latencies.ts';
import { intervalOf, overSeeds } from '#engine/stats/seeds.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatDollars } from '#text/format.ts';
import { BOT } from '../bot.ts';
import { botOnGpu } from '../bot-scenarios.ts';
import { picker, withinMs } from '../controls.ts';

const WEIGHTS = ['bf16', 'fp8', 'int4'] as const;
const CACHES = ['bf16', 'fp8'] as const;
/** Open LLM Leaderboard v2 against bf16, for Llama-3.1-8B-Instruct: Kurtic et al., arXiv 2411.02355. */
const RECOVERY = { bf16: 100, fp8: 101.2, int4: 96.1 };
const DOLLARS_PER_GPU_HOUR = 3;

export default {
  title: 'Hold the bill',
  revision: 1,
  rubric: ['tradeoffs', 'rigour'],
  variant(dice) {
    const replicas = dice.pick([2, 3, 4]);
    const rate = replicas * dice.pick([19, 20, 21]);
    const seeds = { practice: dice.seed(), unseen: dice.seed() };
    const budget = replicas * DOLLARS_PER_GPU_HOUR;
    const reference = { weights: 1, cache: 1, prefix: 1, replicas };
    return {
      kind: 'tune',
      prompt: `The bot is now sold to other shops, and peaks at **${rate} QPS**. Drafts are rarely accepted on their traffic, so speculation is out. Keep p99 within **2 s** for **${formatDollars(budget)} an hour**, at an assumed ${formatDollars(DOLLARS_PER_GPU_HOUR)} a GPU, with weights that keep **99%** of the published score on the harder tests.`,
      controls: [
        picker('weights', 'Weights', WEIGHTS),
        picker('cache', 'Cache', CACHES),
        picker('prefix', 'Prompt opens with', ['the name', '1,000 shared tokens']),
        { id: 'replicas', label: 'Replicas', min: 1, max: 24, step: 1, start: 1 },
      ],
      practiceLabel: 'One simulated practice minute. int4 speed is extrapolated.',
      check(settings, traffic) {
        const weights = WEIGHTS[settings.weights];
        const [seconds, runs] = traffic === 'practice' ? [60, 1] : [300, 3];
        const scenario = botOnGpu(
          { rate, seconds, sharedPrefix: settings.prefix ? { groups: 16, tokens: 1000 } : null },
          { weights, kvCache: CACHES[settings.cache], replicas: settings.replicas },
          { seed: seeds[traffic] },
        );
        const cost = settings.replicas * DOLLARS_PER_GPU_HOUR;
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
          withinMs(
            'p99',
            intervalOf(overSeeds(scenario, runs, (run) => spreadOf(run, 'e2eMs').p99)).median,
            BOT.targetP99Ms,
            'Under load, prefill is a large part of the GPU’s time. Which levers cut it?',
          ),
        ];
      },
      reference,
      mistakes: [
        { ...reference, weights: 2 },
        { ...reference, prefix: 0 },
        { ...reference, weights: 0 },
      ],
      hints: [
        'The budget fixes the number of replicas. Set that first.',
        'You need to cut both prefill and decode.',
      ],
      solution: `**${replicas} replicas, fp8 weights and cache, and the shared text first.** The prefix removes two thirds of prefill, and fp8 nearly halves both what is left and the bytes in a step.`,
    };
  },
} satisfies Exercise;
