import { range } from 'd3-array';
import { simulate } from '#engine/simulate.ts';
import { leastThatPasses } from '#engine/sizing.ts';
import { judge } from '#engine/stats/meets.ts';
import type { Check, Exercise, Settings } from '#grading/exercise.ts';
import { formatDollars, formatPercent } from '#text/format.ts';
import { BOT } from '../bot.ts';
import { botOnSlots } from '../bot-scenarios.ts';
import { GRADED_ON, targetChecks } from '../goals.ts';

const DOLLARS_PER_SLOT_HOUR = 2;
const MOST_CUT_SHORT = 0.15;
const SLOTS = { id: 'slots', label: 'Slots', min: 1, max: 24, step: 1, start: 4 };
const CAP = { id: 'maxTokens', label: 'max_tokens', min: 100, max: 1000, step: 20, start: 1000 };

export default {
  title: 'Rescue the launch',
  revision: 2,
  rubric: ['tradeoffs', 'rigour'],
  variant(dice) {
    const rate = dice.pick([5, 6, 7, 8, 9, 10]);
    const median = dice.pick([170, 180, 190, 200, 210, 220]);
    const seeds = { practice: dice.seed(), unseen: dice.seed() };
    const outputTokens = { kind: 'lognormal', median, sigma: 0.5 } as const;
    const scenario = ({ slots, maxTokens }: Settings, traffic: keyof typeof seeds) => ({
      ...botOnSlots(
        slots,
        { rate, seconds: traffic === 'practice' ? 60 : 3600, outputTokens, maxTokens },
        seeds[traffic],
      ),
      targets: { e2eMs: BOT.targetP99Ms },
    });

    // The share cut short is a fact about the answers, so practice and grading agree on it.
    const { requests } = simulate(scenario({ slots: SLOTS.max, maxTokens: CAP.max * 2 }, 'unseen'));
    const cutShort = (maxTokens: number) =>
      requests.outputTokens.filter((tokens) => tokens > maxTokens).length / requests.count;

    const maxTokens = range(CAP.min, CAP.max, CAP.step).find((cap) => cutShort(cap) <= MOST_CUT_SHORT)!;
    // The budget leaves room for a cap one notch looser than the tightest allowed.
    const slots = leastThatPasses(
      SLOTS.max,
      (count) =>
        judge(scenario({ slots: count, maxTokens: maxTokens + CAP.step }, 'unseen')).judgement === 'meets',
    )!;
    const budget = slots * DOLLARS_PER_SLOT_HOUR;

    function check(settings: Settings, traffic: 'practice' | 'unseen'): Check[] {
      const cost = settings.slots * DOLLARS_PER_SLOT_HOUR;
      const cut = cutShort(settings.maxTokens);
      return [
        {
          label: 'Cost',
          measured: `${formatDollars(cost)} an hour`,
          target: `at most ${formatDollars(budget)}`,
          met: cost <= budget,
          advice: 'That is over budget. Slots are only one of the levers.',
        },
        {
          label: 'Answers cut short',
          measured: formatPercent(cut, 1),
          target: `at most ${formatPercent(MOST_CUT_SHORT)}`,
          met: cut <= MOST_CUT_SHORT,
          advice: 'Too many customers get half an answer. Raise the cap.',
        },
        ...targetChecks(scenario(settings, traffic), traffic, {
          e2eMs:
            'Over whole hours the tail is too slow. Either the longest answers take up most of the 2 s by themselves, or there are too few slots to absorb a clump.',
        }),
      ];
    }

    return {
      kind: 'tune',
      prompt: `A launch will bring **${rate} QPS**. This time answers vary: the median is **${median} tokens**, and a few run to three times that, at 4 ms a token. Keep p99 within **2 s** for at most **${formatDollars(budget)} an hour** (assume ${formatDollars(DOLLARS_PER_SLOT_HOUR)} a slot), and cut no more than **${formatPercent(MOST_CUT_SHORT)}** of answers short. You practise on one minute. ${GRADED_ON} Each lasts an hour.`,
      controls: [SLOTS, CAP],
      practiceLabel: 'One simulated practice run, of a minute',
      check,
      reference: { slots, maxTokens },
      mistakes: [
        { slots, maxTokens: CAP.max },
        { slots, maxTokens: CAP.min },
        { slots: Math.ceil(rate * median * 0.004), maxTokens },
      ],
      hints: [
        'At 4 ms a token, how long can an answer be before it misses 2 s with no wait at all?',
        'No number of slots helps an answer that is slow by itself. Lower the cap as far as the limit on cut answers allows, then buy slots.',
        'A practice minute that only just passes will not survive an hour. Spend the whole budget.',
      ],
      solution: `**${slots} slots and max_tokens = ${maxTokens}.** Uncapped, the longest 1% of answers take over 2 s with no wait, so slots alone cannot win. A cap of ${maxTokens} cuts ${formatPercent(cutShort(maxTokens))} of answers and holds service time to about ${(maxTokens * 0.004).toFixed(1)} s. The slots keep the wait inside what is left.`,
    };
  },
} satisfies Exercise;
