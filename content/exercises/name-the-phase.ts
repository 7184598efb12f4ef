import { type Cause, diagnose } from '#engine/napkin/diagnosis.ts';
import { simulate } from '#engine/simulate.ts';
import { symptomsOf } from '#engine/stats/symptoms.ts';
import type { Exercise } from '#grading/exercise.ts';
import { formatMs, formatPercent } from '#text/format.ts';
import { caseScenario } from '../cases.ts';
import { CAUSES } from '../causes.ts';
import { dealUntil } from '../dealing.ts';

const SIGNS: Partial<Record<Cause, string>> = {
  memory: 'TTFT over budget and mostly queue, with the cache full',
  capacity: 'TTFT over budget and mostly queue, with room in the cache',
  prefill: 'TTFT over budget with little queue',
  decode: 'ITL over budget, with its median high too',
  stall: 'ITL over budget, with a good median',
};

export default {
  title: 'Name the phase',
  revision: 2,
  rubric: ['correctness'],
  variant(dice) {
    const id = dice.pick(['stall', 'decode', 'capped', 'full', 'long']);
    const now = dealUntil(
      () => symptomsOf(simulate(caseScenario(id, {}, { seed: dice.seed() }))),
      (symptoms) => diagnose(symptoms).length === 1 && diagnose(symptoms)[0] in SIGNS,
    );
    const [key] = diagnose(now);
    return {
      kind: 'choose',
      prompt: `The budgets are **${formatMs(now.ttftBudgetMs)}** for TTFT and **${formatMs(now.itlBudgetMs)}** for ITL, both at p99. What is wrong?`,
      table: [
        ['p99 TTFT', 'p99 queue', 'p50 ITL', 'p99 ITL', 'Peak cache'],
        [
          ...[now.ttftMs, now.queueMs, now.itlMedianMs, now.itlMs].map(formatMs),
          formatPercent(now.peakKvPercent / 100),
        ],
      ],
      key,
      options: (Object.keys(SIGNS) as Cause[]).map((cause) => ({
        id: cause,
        text: CAUSES[cause].name,
        feedback:
          cause === key
            ? `The sign is ${SIGNS[cause]}. ${CAUSES[cause].levers}`
            : `That would show as ${SIGNS[cause]}.`,
      })),
      hints: [
        'Which budget is missed? Ignore the other branch.',
        'For TTFT, compare it with the queue. For ITL, compare p99 with the median.',
      ],
      solution: `**${CAUSES[key].name}:** ${SIGNS[key]}.`,
    };
  },
} satisfies Exercise;
