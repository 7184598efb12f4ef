import { sum } from 'd3-array';
import type { Run } from '#engine/simulate.ts';
import { byArrival } from '#engine/stats/windows.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatNumber, formatPercent } from '#text/format.ts';
import { botCapacity } from '../bot-capacity.ts';
import { botOnGpu } from '../bot-scenarios.ts';
import { picker } from '../controls.ts';
import { atLeastShare, checksOf, GRADED_ON, runsOf } from '../goals.ts';

const LIMITS = [4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512];
const [RUSH_SHARE, AFTER_SHARE] = [0.4, 0.99];

/** The second minute is the rush, and the third is left for recovery. */
function servedShares(run: Run) {
  const minutes = byArrival(run, 60_000, 6);
  const share = (some: typeof minutes) =>
    sum(some, ({ answeredRate }) => answeredRate) / sum(some, ({ askedRate }) => askedRate);
  return { rush: share(minutes.slice(1, 2)), after: share(minutes.slice(3)) };
}

const GOALS = [
  atLeastShare<ReturnType<typeof servedShares>>(RUSH_SHARE, {
    label: 'Served during the rush',
    advice: 'Let in as many as can finish before their clients leave, and no more.',
    read: ({ rush }) => rush,
  }),
  atLeastShare<ReturnType<typeof servedShares>>(AFTER_SHARE, {
    label: 'Served afterwards',
    advice: 'Either the storm is still going, or ordinary clumps are being refused and not tried again.',
    read: ({ after }) => after,
  }),
];

export default {
  title: 'Ride out the rush',
  revision: 3,
  rubric: ['tradeoffs'],
  variant(dice) {
    const maxSeqs = dice.pick([16, 24, 32, 48, 64, 96, 128]);
    const capacity = botCapacity({ maxSeqs });
    const rate = Math.round(capacity * dice.pick([0.55, 0.65]));
    const rushRate = Math.round(capacity * dice.pick([1.8, 2]));
    const insideSeconds = maxSeqs / capacity;
    const timeoutSeconds = Math.ceil(insideSeconds * dice.pick([1.3, 1.6]));
    const seeds = { practice: dice.seed(), unseen: dice.seed() };
    const reference = { limit: LIMITS.indexOf(maxSeqs), retries: 3 };
    return {
      kind: 'tune',
      prompt: `One replica, which can finish about **${formatNumber(capacity)} requests a second**, takes **${rate} QPS**, with a minute at **${rushRate}**. Clients give up after **${timeoutSeconds} s**, and retry with jitter. Serve **${formatPercent(RUSH_SHARE)}** of people during the rush, and **${formatPercent(AFTER_SHARE)}** afterwards. ${GRADED_ON}`,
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
          { maxSeqs },
          {
            seed: seeds[traffic],
            clients: { timeoutMs: 1000 * timeoutSeconds, retries, backoffMs: 4000 },
            fleet: { maxConcurrent: LIMITS[limit] },
          },
        );
        return checksOf(GOALS, runsOf(scenario, traffic, servedShares));
      },
      reference,
      mistakes: [
        { ...reference, limit: LIMITS.findIndex((limit) => limit >= 3 * maxSeqs) },
        { ...reference, limit: 0 },
      ],
      hints: [
        'How many can be inside at once, if all are to finish before their clients leave? Use Little’s law.',
        'With a sound limit, a retry is cheap: it is either served or refused at once.',
      ],
      solution: `**A limit of ${maxSeqs}, with three retries.** ${maxSeqs} ÷ ${formatNumber(capacity)} is about ${formatNumber(maxSeqs / Math.round(capacity), 1)} s, inside the timeout, so nothing that is admitted is wasted. The retries pick up those who were refused in a clump.`,
    };
  },
} satisfies Exercise;
