import { capacityPerSecond } from '#engine/napkin/queueing.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import type { Dice } from '#grading/dice.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatFigure, formatMs, formatPercent } from '#text/format.ts';
import { botOnSlots } from '../bot-scenarios.ts';
import { dealUntil } from '../dealing.ts';

const [SERVICE_MS, OUTPUT_TOKENS, SLO_MS] = [800, 197, 2000];
const SHORT = { runs: 1, seconds: 60, wording: 'once, for **one minute**' };
const LONG = { runs: 3, seconds: 600, wording: 'three times, for **ten minutes** each' };

const CASES = [
  {
    id: 'over',
    utilisations: [1.01, 1.02, 1.03],
    test: SHORT,
    text: 'It cannot keep up: the line will grow for as long as this load lasts.',
    why: 'Above 100% there is no steady p99. The minute ended before the line had grown long.',
  },
  {
    id: 'unknown',
    utilisations: [0.94, 0.95, 0.96],
    test: SHORT,
    text: 'It keeps up, but only longer and repeated runs can show whether it meets the SLO.',
    why: 'That is under capacity, but this near the knee one minute’s p99 is mostly luck.',
  },
  {
    id: 'passes',
    utilisations: [0.7, 0.75, 0.8],
    test: LONG,
    text: 'It keeps up, and the test is good evidence that it meets the SLO.',
    why: 'There is room to spare, and three runs of thousands of requests agree that p99 is under the target.',
  },
  {
    id: 'misses',
    utilisations: [0.95, 0.96, 0.97],
    test: LONG,
    text: 'It keeps up, and the test is good evidence that it misses the SLO.',
    why: 'That is under capacity, and the median looks well, but p99 is over the target in every run.',
  },
];

function dealTest(dice: Dice, { utilisations, test }: (typeof CASES)[number]) {
  const slots = dice.pick([8, 10, 12, 14, 16]);
  const capacity = capacityPerSecond(slots, SERVICE_MS);
  const rate = Math.round(10 * capacity * dice.pick(utilisations)) / 10;
  const traffic = { rate, seconds: test.seconds, outputTokens: OUTPUT_TOKENS };
  const runs = Array.from({ length: test.runs }, () =>
    spreadOf(simulate(botOnSlots(slots, traffic, dice.seed())), 'e2eMs'),
  );
  return { slots, capacity, rate, runs };
}

export default {
  title: 'The load test passed',
  revision: 2,
  rubric: ['rigour'],
  variant(dice) {
    const actual = dice.pick(CASES);
    const { slots, capacity, rate, runs } = dealUntil(
      () => dealTest(dice, actual),
      (test) =>
        test.runs.every(({ p50, p99 }) =>
          actual.id === 'misses' ? p50 < 0.95 * SLO_MS && p99 > 1.1 * SLO_MS : p99 < 0.95 * SLO_MS,
        ),
    );
    const sum = `Capacity is ${slots} ÷ 0.8 = ${capacity} a second, so ${formatFigure(rate)} QPS is ${formatPercent(rate / capacity)} utilisation.`;
    return {
      kind: 'choose',
      prompt: `A server has **${slots} slots**, a service time of **0.8 s**, and an SLO of **2 s** at p99. A colleague sends it **${formatFigure(rate)} QPS** of random arrivals ${actual.test.wording}, starting from empty, and says that it passed. Production will run at that load all day. What can you conclude?`,
      table: [
        ['Simulated run', 'Median', 'p99'],
        ...runs.map(({ p50, p99 }, i) => [`${i + 1}`, formatMs(p50), formatMs(p99)]),
      ],
      key: actual.id,
      options: CASES.map(({ id, text }) => ({
        id,
        text,
        feedback:
          id === actual.id
            ? `${sum} ${actual.why}`
            : 'Check three things in turn: the load against the capacity, the length of the test, and p99 against the target.',
      })),
      hints: ['Before you trust the test, work out the capacity and set the load beside it.', sum],
      solution: `${sum} ${actual.why} **${actual.text}**`,
    };
  },
} satisfies Exercise;
