// Turns simulated runs into an exercise's checks, by the one rule for "meets".
import { extent } from 'd3-array';
import type { Scenario } from '#engine/scenario.ts';
import { type Run, simulate } from '#engine/simulate.ts';
import { judgedScenarios, JUDGED_RUNS, judgementOf } from '#engine/stats/meets.ts';
import { type Tail, TARGET_NAMES, type TargetId, tailsOf } from '#engine/stats/targets.ts';
import type { Check } from '#grading/exercise.ts';
import { formatMs, formatMsAgainst, formatPercent } from '#text/format.ts';

/** Something that every run must do. `Figures` is what was measured of one run. */
export interface Goal<Figures> extends Pick<Check, 'label' | 'target' | 'advice'> {
  read(figures: Figures): number;
  holds(value: number): boolean;
  format(value: number): string;
}

type Wording<Figures> = Pick<Goal<Figures>, 'label' | 'advice' | 'read'>;

export const atMostMs = <Figures>(mostMs: number, wording: Wording<Figures>): Goal<Figures> => ({
  ...wording,
  target: `at most ${formatMs(mostMs)}`,
  holds: (ms) => ms <= mostMs,
  format: (ms) => (Number.isFinite(ms) ? formatMsAgainst(ms, mostMs) : 'no answer'),
});

export const atLeastShare = <Figures>(leastShare: number, wording: Wording<Figures>): Goal<Figures> => ({
  ...wording,
  target: `at least ${formatPercent(leastShare)}`,
  holds: (share) => share >= leastShare,
  // Rounded down, so that a near miss does not read as the target.
  format: (share) => formatPercent(Math.floor(1000 * share + 1e-9) / 1000, 1),
});

export const GRADED_ON = `You are graded on ${JUDGED_RUNS} runs that you have not seen, and it must hold in every one.`;

/** A check for each goal. It is met only if it holds in every run. */
export function checksOf<Figures>(goals: Goal<Figures>[], runs: Figures[]): Check[] {
  const runsHeld = runs.map((figures) => goals.every(({ holds, read }) => holds(read(figures))));
  const isTooClose = judgementOf(runsHeld) === 'too close to call';
  const tally = (held: boolean[]) => `${held.filter(Boolean).length} of ${held.length} runs`;
  return goals.map(({ label, target, advice, read, holds, format }) => {
    const values = runs.map(read);
    const judgement = judgementOf(values.map(holds));
    const span = [...new Set((extent(values) as number[]).map(format))].join(' to ');
    const outcome =
      judgement === 'too close to call'
        ? `, and held in ${tally(values.map(holds))}${isTooClose ? ': too close to call' : ''}`
        : ` in ${runs.length} runs`;
    return {
      label,
      target,
      measured: runs.length > 1 ? span + outcome : span,
      met: judgement === 'meets',
      advice: isTooClose
        ? `Too close to call: it held in ${tally(runsHeld)}, so it does not pass. Leave more room.`
        : advice,
    };
  });
}

/** Practice is the scenario's one run. Grading takes the runs that the playground would judge it on. */
export const runsOf = <Figures>(
  scenario: Scenario,
  traffic: 'practice' | 'unseen',
  measure: (run: Run) => Figures,
): Figures[] =>
  (traffic === 'practice' ? [scenario] : judgedScenarios(scenario)).map((each) => measure(simulate(each)));

const KEEPING_UP = 'p99 wait in the queue';

/** A scenario held to its own targets, as `judge` holds it. Lost requests and a growing queue are listed only if they fail it. */
export function targetChecks(
  scenario: Scenario,
  traffic: 'practice' | 'unseen',
  advice: Partial<Record<TargetId, string>>,
): Check[] {
  const runs = runsOf(scenario, traffic, tailsOf);
  const tail = (tails: Tail[], id: Tail['id']) => tails.find((each) => each.id === id)!;
  const answered = atLeastShare(1 - tail(runs[0], 'unansweredShare').limit, {
    label: 'Answered',
    advice: 'Too many requests get no answer at all.',
    read: (tails: Tail[]) => 1 - tail(tails, 'unansweredShare').value,
  });
  const latencies = runs[0].flatMap(({ id, limit }) =>
    id === 'unansweredShare'
      ? []
      : atMostMs(limit, {
          label: id === 'e2eMs' ? 'p99' : id === 'queueMs' ? KEEPING_UP : `p99 ${TARGET_NAMES[id]}`,
          advice: id === 'queueMs' ? 'The server is falling behind its traffic.' : (advice[id] ?? ''),
          read: (tails: Tail[]) => tail(tails, id).value,
        }),
  );
  return checksOf([...latencies, answered], runs).filter(
    ({ label, met }) => !met || (label !== answered.label && label !== KEEPING_UP),
  );
}
