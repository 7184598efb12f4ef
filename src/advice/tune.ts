// Finds a batch limit and a chunk size that meet the targets, or that there are none.
//
// The settings that pass can be a narrow band, such as chunks from 600 to 700, which no coarse grid would hit. So this
// is a branch and bound: a box of settings is halved until one of its corners meets, and is dropped when some figure
// misses at all four corners by more than it could plausibly dip between them.
import { cross, max, min, pairs, sort } from 'd3-array';
import FlatQueue from 'flatqueue';
import type { ScenarioInput } from '#engine/scenario.ts';
import { deploymentOf } from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { StepTime } from '#engine/server/step-time.ts';
import { type FigureId, shareOfLimit, type Tail, worstShareOfLimit } from '#engine/stats/targets.ts';
import { withChanges } from './changes.ts';
import type { Search } from './search.ts';
import { Trial } from './trial.ts';

export interface Batching {
  maxSeqs: number;
  maxBatchedTokens: number;
}

/** Settings lie on a ladder of round numbers, 3 to 6% apart: …, 496, 512, 544, 576, … */
const RUNGS_A_DOUBLING = 16;
const valueAt = (rung: number) =>
  Math.round((1 + (rung % RUNGS_A_DOUBLING) / RUNGS_A_DOUBLING) * 2 ** Math.floor(rung / RUNGS_A_DOUBLING));
function rungNear(value: number): number {
  const doublings = Math.floor(Math.log2(value));
  return Math.round(RUNGS_A_DOUBLING * (doublings + value / 2 ** doublings - 1));
}

type Span = [low: number, high: number];
type Box = [batch: Span, chunk: Span];
/** A figure can be far worse at both ends of a setting than between them, so the search starts from these cuts. */
const BATCH_CUTS = [1, 16, 128, 1024].map(rungNear);
const CHUNK_CUTS = [64, 256, 1024, 4096, 32_768].map(rungNear);
const WAITING: FigureId[] = ['ttftMs', 'queueMs', 'e2eMs', 'unansweredShare'];

/**
 * How far a figure may dip inside a box, in logarithms: by a share of its spread over the corners, up to a cap for the
 * box's size. Even between chunk sizes that do equally well there can be a valley.
 */
const [DIP_OF_SPREAD, MOST_DIP_A_DOUBLING, VALLEY_A_DOUBLING] = [0.5, 0.08, 0.05];
/** Past this, a figure's size says nothing more about where to look. */
const HOPELESS_SHARE = 100;
export const USUAL_BATCH = 256;
const [NEAR_SHARE, MOST_NEAR_MISSES] = [2, 8];
const SWAMPED_SHARE = 5;
const MOST_TRIALS = 300;

/** The roundest rung that is near the middle. */
function halves([low, high]: Span): Span[] {
  const stride = 2 ** Math.floor(Math.log2((high - low) / 2));
  const middle = stride * Math.round((low + high) / 2 / stride);
  return [
    [low, middle],
    [middle, high],
  ];
}

const canSplit = ([low, high]: Span) => high - low > 1 && valueAt(high) - valueAt(low) > 1;

/** The search for one server. `suspects` lists the runs that have failed before, and is shared between searches. */
export class Tuner {
  private readonly trials = new Map<string, Trial>();
  /** The share of its limit at which each trial was seen to miss. */
  private readonly misses = new Map<Trial, number>();
  private readonly input: ScenarioInput;
  private readonly suspects: number[];

  constructor(input: ScenarioInput, suspects: number[] = [0]) {
    this.input = input;
    this.suspects = suspects;
  }

  trialOf({ maxSeqs, maxBatchedTokens }: Batching): Trial {
    const key = `${maxSeqs}/${maxBatchedTokens}`;
    if (!this.trials.has(key))
      this.trials.set(key, new Trial(withChanges(this.input, { server: { maxSeqs, maxBatchedTokens } })));
    return this.trials.get(key)!;
  }

  /** Tries `hunches` first. */
  *find(hunches: Batching[]): Search<Batching | null> {
    for (const hunch of hunches) if (yield* this.meets(hunch)) return hunch;
    const boxes = new FlatQueue<Box>();
    for (const box of cross(pairs(BATCH_CUTS), pairs(this.chunkCuts())))
      boxes.push(box, -box[0][0] - RUNGS_A_DOUBLING);
    while (boxes.length > 0 && this.trials.size < MOST_TRIALS) {
      const box = boxes.pop()!;
      const corners = cross(box[0].toReversed(), box[1], (batch, chunk) => ({
        maxSeqs: valueAt(batch),
        maxBatchedTokens: valueAt(chunk),
      }));
      if (box[0][0] === BATCH_CUTS[0] && (yield* this.isSwamped(corners.slice(0, 2)))) continue;
      for (const corner of corners) if (yield* this.meets(corner)) return corner;
      const outlook = yield* this.outlookOf(box, corners);
      if (!outlook) continue;
      const [batch, chunk] = box;
      for (const half of halves(box[outlook.axis]))
        boxes.push(outlook.axis === 0 ? [half, chunk] : [batch, half], outlook.bestLogShare);
    }
    return null;
  }

  /** From settings that meet, steps to nearby ones for as long as that leaves clearly more room. */
  *widenMargin(start: Batching): Search<Batching> {
    const worstOf = function* (trial: Trial) {
      return max((yield* trial.judged())!.figures, worstShareOfLimit)!;
    };
    let [best, bestShare] = [start, yield* worstOf(this.trialOf(start))];
    for (const stride of [1, 2, 4].map((parts) => RUNGS_A_DOUBLING / parts)) {
      for (let from; from !== best;) {
        from = best;
        for (const next of neighboursOf(from, stride)) {
          const isBetter = (tails: Tail[]) => worstShareOfLimit(tails) < 0.97 * bestShare;
          if ((yield* this.trialOf(next).firstFailure(this.suspects, isBetter)) !== null) continue;
          [best, bestShare] = [next, yield* worstOf(this.trialOf(next))];
        }
      }
    }
    // A limit that is never reached only takes memory.
    const usual = { ...best, maxSeqs: Math.min(best.maxSeqs, USUAL_BATCH) };
    const isAsGood = (tails: Tail[]) => worstShareOfLimit(tails) <= bestShare;
    return (yield* this.trialOf(usual).firstFailure(this.suspects, isAsGood)) === null ? usual : best;
  }

  get narrowestMiss(): number {
    return Math.min(...this.misses.values());
  }

  /** After a search that found nothing: whether one of its best tries held in some runs. */
  *isTooClose(): Search<boolean> {
    const nearest = sort(this.misses, ([, share]) => share).filter(([, share]) => share < NEAR_SHARE);
    for (const [trial] of nearest.slice(0, MOST_NEAR_MISSES))
      if ((yield* trial.judged())?.judgement === 'too close to call') return true;
    return false;
  }

  /** A chunk at the roofline's ridge gets the most prefill that costs the streams nothing, and is often a sharp best. */
  private chunkCuts(): number[] {
    const { scenario, problem } = this.trialOf({ maxSeqs: 1, maxBatchedTokens: valueAt(CHUNK_CUTS[0]) });
    if (problem !== null) return CHUNK_CUTS;
    const ridge = rungNear(new StepTime(deploymentOf(scenario.server as StepServer)).ridgeTokens);
    const isInside = ridge > CHUNK_CUTS[0] && ridge < CHUNK_CUTS.at(-1)!;
    return sort(new Set([...CHUNK_CUTS, ...(isInside ? [ridge] : [])]));
  }

  private *meets(batching: Batching): Search<boolean> {
    const trial = this.trialOf(batching);
    const failed = yield* trial.firstFailure(this.suspects);
    const tails = failed === null ? null : yield* trial.tails(failed);
    if (tails) this.misses.set(trial, worstShareOfLimit(tails));
    if (failed !== null && failed !== this.suspects[0])
      this.suspects.splice(0, Infinity, ...new Set([failed, ...this.suspects]));
    return failed === null;
  }

  /** The smallest batches are the slowest to simulate, and cannot cure a queue that swamps a larger one. */
  private *isSwamped(larger: Batching[]): Search<boolean> {
    for (const batching of larger) {
      const tails = yield* this.trialOf(batching).tails(this.suspects[0]);
      if (!tails?.some((tail) => WAITING.includes(tail.id) && shareOfLimit(tail) > SWAMPED_SHARE))
        return false;
    }
    return true;
  }

  /** Null if nothing in the box can meet. Otherwise, how promising it is and which way to halve it. */
  private *outlookOf(box: Box, corners: Batching[]) {
    const tails: (Tail[] | null)[] = [];
    for (const corner of corners) tails.push(yield* this.trialOf(corner).tails(this.suspects[0]));
    const doublings = box.map(([low, high]) => (high - low) / RUNGS_A_DOUBLING);
    let bestLogShare = -Infinity;
    const change = [0, 0];
    for (const figure of tails.find(Boolean)?.keys() ?? []) {
      const logs = tails.map((each) =>
        Math.log(Math.min(HOPELESS_SHARE, each ? shareOfLimit(each[figure]) : Infinity)),
      );
      const [lowest, highest] = [min(logs)!, max(logs)!];
      if (highest <= 0) continue;
      const dip = Math.min(DIP_OF_SPREAD * (highest - lowest), MOST_DIP_A_DOUBLING * Math.max(...doublings));
      if (lowest > Math.max(dip, VALLEY_A_DOUBLING * doublings[1])) return null;
      bestLogShare = Math.max(bestLogShare, lowest);
      // How far under its limit a figure is does not matter.
      const [a, b, c, d] = logs.map((log) => Math.max(log, -0.1));
      change[0] += Math.abs(a - c) + Math.abs(b - d);
      change[1] += Math.abs(a - b) + Math.abs(c - d);
    }
    const [alongBatch, alongChunk] = change.map((amount, axis) => (canSplit(box[axis]) ? amount : 0));
    return alongBatch + alongChunk > 0 ? { bestLogShare, axis: alongBatch > alongChunk ? 0 : 1 } : null;
  }
}

function neighboursOf({ maxSeqs, maxBatchedTokens }: Batching, stride: number): Batching[] {
  const beside = (value: number, cuts: number[]) =>
    [-stride, stride]
      .map((step) => stride * Math.round((rungNear(value) + step) / stride))
      .filter((rung) => rung >= cuts[0] && rung <= cuts.at(-1)!)
      .map(valueAt);
  return [
    ...beside(maxBatchedTokens, CHUNK_CUTS).map((chunk) => ({ maxSeqs, maxBatchedTokens: chunk })),
    ...beside(maxSeqs, BATCH_CUTS).map((batch) => ({ maxSeqs: batch, maxBatchedTokens })),
  ];
}
