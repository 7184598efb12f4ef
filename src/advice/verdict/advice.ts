// What to do about a miss, in words. Every line reports a run that was made.
import { max, maxIndex, min } from 'd3-array';
import type { ScenarioInput } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';
import { judgedScenarios, type Judgement } from '#engine/stats/meets.ts';
import { formatDollars, listed } from '#text/format.ts';
import { isSameJson } from '#text/same-json.ts';
import type { Changes } from '../changes.ts';
import type { Prices } from '../plan/choices.ts';
import { showing } from '../search.ts';
import type { Judged, Trial } from '../trial.ts';
import { whyBeyondReach } from './beyond-reach.ts';
import { type Kinds, kindsUpTo, type Lever } from './levers/lever.ts';
import { byFigure, missesIn } from './misses.ts';
import { plannedLever } from './planned-lever.ts';
import {
  brokenBy,
  changesOf,
  type Finding,
  helps,
  improves,
  LeverTrials,
  meets,
  type Outcome,
  ranked,
} from './try-levers.ts';
import { capitalised, FIGURE_NAMES, formatRange, uncapitalised } from './wording.ts';

export interface Recommendation {
  action: string;
  effect: string;
  cost: string;
  judgement: Judgement;
  changes: Changes;
}

export interface Advice {
  /** Best first. */
  recommended: Recommendation[];
  /** Levers that were run and did not help, each with what its best move did. */
  unhelpful: Pick<Recommendation, 'action' | 'effect'>[];
  /** Set when nothing that a server can do is enough. */
  limit: string | null;
  /** From 0 to 1. Single levers are listed as soon as all are tried; combinations may follow. */
  progress: number;
}

function effectOf(after: Outcome, before: Judged): string {
  const figures = byFigure(after.figures);
  const changed = missesIn(before.figures).map((missed) => {
    const figure = figures.find(({ id }) => id === missed.id)!;
    const isWorse = min(figure.values)! > max(missed.values)!;
    const verb = improves(after, missed) ? 'falls to' : isWorse ? 'rises to' : 'is';
    return `${FIGURE_NAMES[figure.id]} ${verb} ${formatRange(figure)}`;
  });
  const broken = brokenBy(after, before).map(
    (figure) => `${FIGURE_NAMES[figure.id]} rises to ${formatRange(figure)}`,
  );
  return `${capitalised(listed(changed))}${broken.length > 0 ? `, but ${listed(broken)}` : ''}.`;
}

function costOf({ trial, moves, levers }: Outcome, before: Trial): string {
  const drawbacks = [...new Set(moves.flatMap(({ drawback }) => drawback ?? []))];
  const [now, then] = [before.dollarsPerHour, trial.dollarsPerHour];
  if (now === null || then === null) {
    if (levers.some(({ kind }) => kind === 'hardware')) drawbacks.unshift('More hardware.');
  } else if (then !== now)
    drawbacks.unshift(
      `${formatDollars(Math.round(100 * Math.abs(then - now)) / 100)} an hour ${then > now ? 'more' : 'less'}.`,
    );
  return drawbacks.join(' ') || 'Free.';
}

const actionOf = ({ moves }: Outcome) =>
  capitalised(listed(moves.map(({ action }) => uncapitalised(action))));

const namesOf = ({ levers }: Outcome) => levers.flatMap(({ name, alsoMoves = [] }) => [name, ...alsoMoves]);

const staysWithin = ({ levers }: Outcome, kinds: Kinds) => levers.every(({ kind }) => kinds.includes(kind));

/** Where something outside the server must change, it may be enough with no more hardware. */
const LAST_ROUNDS: Kinds[] = [[...kindsUpTo('model'), 'product'], kindsUpTo('product')];

/** Yields the advice so far after every run. `trial` is the reader's own set-up, which did not meet. */
export function* adviceOn(
  input: ScenarioInput,
  trial: Trial,
  judged: Judged,
  prices: Prices,
): Generator<Advice, void, undefined> {
  const start: Outcome = { ...judged, trial, levers: [], moves: [] };
  let advice: Advice = { recommended: [], unhelpful: [], limit: null, progress: 0 };
  const now = () => advice;
  yield advice;

  // Some levers are suggested by the requests that were lost, and one run may have lost none.
  const losses = byFigure(judged.figures).find(({ id }) => id === 'unansweredShare')!;
  const { requests } = simulate(judgedScenarios(trial.scenario)[maxIndex(losses.values)]);
  const trials = new LeverTrials(input, requests, prices);
  const levers = trials.leversAfter(start);
  const findings: Finding[] = [];
  for (const lever of levers) {
    findings.push(yield* showing(trials.tryLever(lever, start), now));
    advice = { ...advice, progress: findings.length / (levers.length + 2) };
  }
  let helpful = findings.flatMap((finding) => (finding.helps ? finding.outcome! : []));

  const meetingWithin = (last: Lever['kind']) =>
    helpful.filter((each) => meets(each) && staysWithin(each, kindsUpTo(last)));
  const isSettledWithin = (last: Lever['kind']) => meetingWithin(last).length > 0;
  const offer = (outcome: Outcome | null) => {
    if (outcome && helps(outcome, judged))
      helpful = [outcome, ...helpful.filter((each) => !isSameJson(namesOf(each), namesOf(outcome)))];
  };
  const lists = () => ({
    recommended: ranked(helpful, judged).map((outcome) => ({
      action: actionOf(outcome),
      effect: effectOf(outcome, judged),
      cost: costOf(outcome, trial),
      judgement: outcome.judgement,
      changes: changesOf(outcome),
    })),
    unhelpful: findings.flatMap(({ lever, outcome }) =>
      outcome && !helpful.some((each) => namesOf(each).includes(lever.name))
        ? { action: actionOf(outcome), effect: effectOf(outcome, judged) }
        : [],
    ),
  });
  advice = { ...advice, ...lists() };

  const limit = isSettledWithin('hardware')
    ? null
    : yield* showing(whyBeyondReach(input, trial.scenario, judged), now);
  advice = { ...advice, limit, progress: (levers.length + 1) / (levers.length + 2) };
  if (!limit && !isSettledWithin('setting')) offer(yield* showing(trials.tryBatching(start), now));
  // Several small changes may do what one large one does. Each round allows more upheaval than the last.
  for (const kinds of [...(limit ? [] : [kindsUpTo('model'), kindsUpTo('hardware')]), ...LAST_ROUNDS]) {
    if (isSettledWithin(kinds.at(-1)!)) break;
    const [first] = ranked(
      helpful.filter((each) => staysWithin(each, kinds)),
      judged,
    );
    if (first) offer(yield* showing(trials.combine(first, kinds), now));
  }
  if (!limit && !isSettledWithin('model')) {
    const paid = meetingWithin('hardware');
    const leastDollars = min(paid, (each) => each.trial.dollarsPerHour ?? 0) ?? Infinity;
    const planned = yield* showing(plannedLever(input, trial, leastDollars, prices), now);
    if (planned) offer((yield* showing(trials.tryLever(planned, start), now)).outcome);
  }
  yield {
    ...lists(),
    limit: limit ?? (helpful.some(meets) ? null : 'None of the levers tried is enough.'),
    progress: 1,
  };
}
