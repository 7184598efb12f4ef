// Runs each lever on the traffic that missed, and keeps those that are seen to help.
import { ascending, max, maxIndex, mean, min } from 'd3-array';
import type { ScenarioInput } from '#engine/scenario.ts';
import { runHolds, type Tail, worstShareOfLimit } from '#engine/stats/targets.ts';
import type { Requests } from '#engine/traffic/requests.ts';
import { formatNumber } from '#text/format.ts';
import { bothChanges, withChanges } from '../changes.ts';
import type { Prices } from '../plan/choices.ts';
import type { Search } from '../search.ts';
import { type Judged, Trial } from '../trial.ts';
import { Tuner } from '../tune.ts';
import { leversFor } from './levers/index.ts';
import { type Kinds, type Lever, LEVER_KINDS, type Move } from './levers/lever.ts';
import { byFigure, type Figure, missesIn, shortfallOf } from './misses.ts';

/** A smaller gain than this is not worth acting on, unless it is enough. */
const LEAST_GAIN = 0.05;
/** A stronger move must beat a milder one by about this much to be preferred. */
const WORTH_MORE = 0.1;
const MOST_CONFIRMED = 3;
const MOST_COMBINED = 4;
/** Levers that come about as near as each other are told apart by what they cost. */
const GRADES_OF_NEARNESS = 5;

/** A set-up that has been judged. The one that the reader has has no moves. */
export interface Outcome extends Judged {
  trial: Trial;
  levers: Lever[];
  moves: Move[];
}

export interface Finding {
  lever: Lever;
  /** Its best move that helps, or else its best move. Null if none could run. */
  outcome: Outcome | null;
  helps: boolean;
}

export const changesOf = ({ moves }: Pick<Outcome, 'moves'>) =>
  moves.map(({ changes }) => changes).reduce(bothChanges, {});

export const meets = ({ judgement }: Judged) => judgement === 'meets';
const meanShortfall = ({ figures }: Judged) => mean(figures, shortfallOf)!;
const figureIn = ({ figures }: Judged, { id }: Figure) => byFigure(figures).find((each) => each.id === id)!;

/** Lower in every run, and by enough to matter in the worst. */
export function improves(after: Judged, missed: Figure): boolean {
  const { values, missedRuns } = figureIn(after, missed);
  // A lever can bring chance into a replay that had none, and so have more runs.
  const before = (run: number) => missed.values[run % missed.values.length];
  return (
    values.every((value, run) => value < before(run) || value === 0) &&
    (missedRuns === 0 || max(values)! <= (1 - LEAST_GAIN) * max(missed.values)!)
  );
}

/** The figures that held in every run before, and no longer do. */
export const brokenBy = (after: Judged, before: Judged): Figure[] =>
  missesIn(after.figures).filter((figure) => figureIn(before, figure).missedRuns === 0);

export function helps(after: Outcome, before: Judged): boolean {
  const misses = missesIn(before.figures);
  const [worst] = misses;
  // While requests are being lost, a latency can fall merely because other ones are lost.
  const losesOthers =
    worst.id === 'unansweredShare' && `${figureIn(after, worst).values}` !== `${worst.values}`;
  const telling = losesOthers ? [worst] : misses;
  if (brokenBy(after, before).some(({ id }) => id === 'unansweredShare')) return false;
  // Requests that were refused had no latencies, so serving them can look like a step back.
  const endsRefusals =
    losesOthers && after.levers.at(-1)!.admitsLonger && figureIn(after, worst).missedRuns === 0;
  const isNearer = endsRefusals || meanShortfall(after) < meanShortfall(before);
  return isNearer && telling.some((missed) => improves(after, missed));
}

/** Lower is better: nearer to holding, or else with more room. */
const scoreOf = (tails: Tail[]) => shortfallOf(tails) || Math.log(worstShareOfLimit(tails));

export class LeverTrials {
  private readonly input: ScenarioInput;
  private readonly requests: Requests;
  private readonly prices: Prices;

  constructor(input: ScenarioInput, requests: Requests, prices: Prices) {
    this.input = input;
    this.requests = requests;
    this.prices = prices;
  }

  leversAfter({ trial, levers: used }: Outcome): Lever[] {
    return leversFor(trial.scenario, this.requests, this.prices).filter(
      ({ name }) => !used.some((each) => each.name === name),
    );
  }

  /** Every move is tried on the run that did worst, and the most promising on all the runs. */
  *tryLever(lever: Lever, from: Outcome): Search<Finding> {
    const worstRun = maxIndex(from.figures, shortfallOf);
    const screened = [];
    for (const move of lever.moves) {
      const moves = [...from.moves, move];
      const trial = new Trial(withChanges(this.input, changesOf({ moves })));
      const tails = yield* trial.tails(worstRun % trial.runCount);
      if (!tails) continue;
      const tried = { trial, moves, levers: [...from.levers, lever] };
      screened.push({ tried, score: scoreOf(tails) });
      // What has a price stops at the least that is enough.
      if (lever.kind === 'setting' || !runHolds(tails)) continue;
      const judged = yield* trial.judged();
      const outcome = judged && { ...tried, ...judged };
      if (outcome && meets(outcome) && helps(outcome, from)) return { lever, outcome, helps: true };
    }

    const bestScore = min(screened, ({ score }) => score)!;
    const asGood = bestScore + Math.min(WORTH_MORE, Math.abs(bestScore) / 2);
    const outcomes: Outcome[] = [];
    const promising = screened.toSorted((a, b) => Math.max(a.score, asGood) - Math.max(b.score, asGood));
    for (const { tried, score } of promising.slice(0, MOST_CONFIRMED)) {
      if (outcomes.length > 0 && score >= scoreOf(from.figures[worstRun])) break;
      const judged = yield* tried.trial.judged();
      if (!judged) continue;
      outcomes.push({ ...tried, ...judged });
      if (helps(outcomes.at(-1)!, from) && (meets(judged) || score > 0)) break;
    }
    const helpful = outcomes.filter((outcome) => helps(outcome, from));
    return {
      lever,
      outcome: helpful.find(meets) ?? helpful[0] ?? outcomes[0] ?? null,
      helps: helpful.length > 0,
    };
  }

  /** The batch limit and the chunk size together, searched as a plan searches them. */
  *tryBatching(from: Outcome): Search<Outcome | null> {
    const { server } = from.trial.scenario;
    if (server.kind === 'slots') return null;
    const tuner = new Tuner(this.input);
    const found = yield* tuner.find([]);
    if (!found) return null;
    const best = yield* tuner.widenMargin(found);
    const isBatchNeeded =
      (yield* tuner.trialOf({ ...best, maxSeqs: server.maxSeqs }).firstFailure()) !== null;
    const chunk = `Set the chunk size to ${formatNumber(best.maxBatchedTokens)}`;
    const move = isBatchNeeded
      ? { action: `${chunk} and the batch limit to ${formatNumber(best.maxSeqs)}`, changes: { server: best } }
      : { action: chunk, changes: { server: { maxBatchedTokens: best.maxBatchedTokens } } };
    const lever: Lever = {
      name: 'Chunk size',
      alsoMoves: isBatchNeeded ? ['Batch limit'] : [],
      kind: 'setting',
      moves: [move],
    };
    const { outcome, helps } = yield* this.tryLever(lever, from);
    return helps ? outcome : null;
  }

  /** Adds the best further lever to `first` until it meets, using only those of these `kinds`. */
  *combine(first: Outcome, kinds: Kinds): Search<Outcome | null> {
    let now = first;
    while (!meets(now)) {
      if (now.moves.length === MOST_COMBINED) return null;
      const next: Outcome[] = [];
      for (const lever of this.leversAfter(now).filter(({ kind }) => kinds.includes(kind))) {
        const { outcome, helps } = yield* this.tryLever(lever, now);
        if (helps) next.push(outcome!);
      }
      if (next.length === 0) return null;
      [now] = ranked(next, now);
    }
    return yield* this.trim(now);
  }

  /** A move that was chosen early may be too much, or not needed at all, once the later ones are made. */
  private *trim(whole: Outcome): Search<Outcome> {
    let now = whole;
    for (const lever of whole.levers.slice(0, -1)) {
      const place = now.levers.indexOf(lever);
      const others = { levers: now.levers.toSpliced(place, 1), moves: now.moves.toSpliced(place, 1) };
      const trial = new Trial(withChanges(this.input, changesOf(others)));
      const judged = yield* trial.judged();
      if (!judged) continue;
      const without = { ...others, ...judged, trial };
      const least = meets(without) ? without : (yield* this.tryLever(lever, without)).outcome;
      if (least && meets(least)) now = least;
    }
    return now;
  }
}

const rankOfKind = ({ levers }: Outcome): number => max(levers, ({ kind }) => LEVER_KINDS.indexOf(kind))!;

/**
 * Those that improve the worst miss come first. Among them: what meets, with the least upheaval and then the least money;
 * then what breaks nothing else, by how near it comes.
 */
export function ranked(outcomes: Outcome[], before: Judged): Outcome[] {
  const [worst] = missesIn(before.figures);
  const keyOf = (outcome: Outcome) => [
    Number(!improves(outcome, worst)),
    Number(!meets(outcome)),
    meets(outcome) ? rankOfKind(outcome) : Number(brokenBy(outcome, before).length > 0),
    Math.round((GRADES_OF_NEARNESS * meanShortfall(outcome)) / meanShortfall(before)),
    rankOfKind(outcome),
    outcome.trial.dollarsPerHour ?? 0,
    outcome.moves.length,
    max(outcome.figures, worstShareOfLimit)!,
  ];
  return outcomes
    .map((outcome) => ({ outcome, key: keyOf(outcome) }))
    .sort((a, b) => a.key.map((part, i) => ascending(part, b.key[i])).find(Boolean) ?? 0)
    .map(({ outcome }) => outcome);
}
