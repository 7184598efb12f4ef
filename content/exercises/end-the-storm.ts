import { simulate } from '#engine/simulate.ts';
import { byArrival } from '#engine/stats/windows.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatPercent } from '#text/format.ts';
import { botOnGpu } from '../bot-scenarios.ts';
import { picker } from '../controls.ts';

const LIMITS = [8, 16, 32, 48, 64, 96, 128, 192, 256, 512];
const WINDOW_SECONDS = 60;

export default {
  title: 'Ride out the rush',
  revision: 1,
  rubric: ['tradeoffs'],
  variant(dice) {
    const [rate, rushRate] = [dice.pick([9, 10, 11]), dice.pick([28, 32])];
    const timeoutSeconds = dice.pick([6, 7, 8]);
    const seeds = { practice: dice.seed(), unseen: dice.seed() };
    const reference = { limit: LIMITS.indexOf(64), retries: 1 };
    return {
      kind: 'tune',
      prompt: `One replica takes **${rate} QPS**, with a minute at **${rushRate}**. Clients give up after **${timeoutSeconds} s**, and retry with jitter. Serve **40%** of people during the rush, and **99%** afterwards.`,
      controls: [
        picker('limit', 'Most in flight', LIMITS, 512),
        { id: 'retries', label: 'Retries', min: 0, max: 5, step: 1, start: 2 },
      ],
      practiceLabel: 'One simulated practice run',
      check({ limit, retries }, traffic) {
        const scenario = botOnGpu(
          {
            rate,
            seconds: 400,
            rateChanges: [
              { atSeconds: 60, rate: rushRate },
              { atSeconds: 120, rate },
            ],
          },
          { maxSeqs: 64 },
          {
            seed: seeds[traffic],
            clients: { timeoutMs: 1000 * timeoutSeconds, retries, backoffMs: 4000 },
            fleet: { maxConcurrent: LIMITS[limit] },
          },
        );
        const windows = byArrival(simulate(scenario), 1000 * WINDOW_SECONDS, 6);
        const served = (label: string, from: number, to: number, goal: number, advice: string) => {
          const total = (of: 'askedRate' | 'answeredRate') =>
            windows.slice(from, to).reduce((sum, window) => sum + window[of], 0);
          const share = total('answeredRate') / total('askedRate');
          return {
            label,
            measured: formatPercent(share, 1),
            target: `at least ${formatPercent(goal)}`,
            met: share >= goal,
            advice,
          };
        };
        return [
          served(
            'Served during the rush',
            1,
            2,
            0.4,
            'Let in as many as can finish before their clients leave, and no more.',
          ),
          served(
            'Served afterwards',
            3,
            6,
            0.99,
            'Either the storm is still going, or the limit is refusing ordinary clumps.',
          ),
        ];
      },
      reference,
      mistakes: [
        { ...reference, limit: LIMITS.indexOf(256) },
        { ...reference, limit: 1 },
      ],
      hints: [
        'The replica finishes about 15 a second. How many can be inside if all are to finish in time?',
        'With a sound limit, a retry is cheap: it is either served or refused at once.',
      ],
      solution: `**A limit of 64, with a retry or two.** 64 ÷ 15 is about 4 s, inside the timeout, so nothing that is admitted is wasted.`,
    };
  },
} satisfies Exercise;
