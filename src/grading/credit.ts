// The one rule for what earns credit, on the page and in the gradebook.
import * as v from 'valibot';
import type { Verdict } from './exercise.ts';

/** What the card told the learner before they answered. */
export const termsSchema = v.object({
  /** The most that this try could earn. */
  worth: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
  /** Nothing that they had been shown answered this question. */
  isFresh: v.boolean(),
});
export type Terms = v.InferOutput<typeof termsSchema>;

export const markOf = ({ credit, status }: Verdict): number => credit ?? Number(status === 'right');

/** The chance, at most, that a guesser who never gives up ever completes a run. */
const LUCK_ALLOWED = 0.02;

export interface Move {
  kind: 'attempt' | 'solution' | 'solved';
  revision: number;
  seed: number;
  /** From 0 to 1: how much of the answer was right, whether or not it counted. */
  mark: number;
  /** Without terms, any try counts until the solution is opened. So it is in version 1, and when self-scored. */
  terms?: Terms;
}

export type Try<Each extends Move = Move> = Each & {
  /** Nothing had been done with this question before. */
  isFirstGo: boolean;
  isFresh: boolean;
  isMiss: boolean;
  credit: number;
};

/** What each move earned. `moves` are one learner's on one exercise, oldest first. */
export function creditsOf<Each extends Move>(moves: Each[]): Try<Each>[] {
  const [opened, revealed] = [new Set<string>(), new Set<string>()];
  const wasEverRight = moves.some(({ mark }) => mark === 1);
  let hasMissed = false;
  return moves.map((move) => {
    const { kind, mark, terms } = move;
    if (kind === 'solved')
      return { ...move, isFirstGo: false, isFresh: false, isMiss: false, credit: Number(wasEverRight) };
    const question = `${move.revision}:${move.seed}`;
    const isFirstGo = !opened.has(question);
    const isFresh = isFirstGo && (terms?.isFresh ?? true);
    const isMiss = isFresh && mark < 1;
    // Part marks after a miss would let a guesser keep the best of many tries.
    const isVoid = terms ? !isFirstGo || (hasMissed && mark < 1) : revealed.has(question);
    opened.add(question);
    if (kind === 'solution') revealed.add(question);
    hasMissed ||= isMiss;
    return { ...move, isFirstGo, isFresh, isMiss, credit: isVoid ? 0 : Math.min(mark, terms?.worth ?? 1) };
  });
}

export function scoresOf(tries: Try[]) {
  const attempts = tries.filter(({ kind }) => kind === 'attempt');
  const isPractice = ({ terms }: Try) => terms?.isFresh === false && terms.worth === 0;
  return {
    attempts: attempts.length,
    sawSolution: tries.some(({ kind }) => kind === 'solution'),
    first: attempts.find((attempt) => !isPractice(attempt))?.credit ?? 0,
    best: tries.reduce((best, { credit }) => Math.max(best, credit), 0),
  };
}

/**
 * How many right first answers in a row make up for `misses`, if one can be guessed with a chance of `luck`.
 * Each miss starts another run, so each is allowed a smaller share of the luck: 1/2, 1/6, 1/12 and so on.
 */
export function runLength(misses: number, luck: number): number {
  const allowed = LUCK_ALLOWED / (misses * (misses + 1));
  // The run's first question is easier to guess, since the answer just missed is never its answer.
  const opening = Math.min(1, luck / (1 - luck));
  return 1 + Math.max(0, Math.ceil(Math.log(allowed / opening) / Math.log(Math.min(luck, 0.9))));
}

export interface Situation {
  /** On this exercise, in this assignment or else in the course. */
  tries: Try[];
  /** How many of them came before a question was last passed over. 0 if none was. */
  triesBeforeSkip: number;
  question: { revision: number; seed: number; offersNewNumbers: boolean; isSelfScored: boolean };
  /** Its answer has been shown in this browser, here or anywhere else. */
  isSeen: boolean;
  /** The best credit earned on this exercise in this browser. */
  earned: number;
  /** The chance of guessing one question. It matters only after a miss. */
  luck: number;
}

export type Offer = { terms?: Terms } & (
  | { reason: 'first' | 'self-scored' | 'answered' | 'solution' | 'seen' | 'missed' }
  | { reason: 'run'; needed: number; done: number }
);

/** What the next try on a question is worth, and why. */
export function offerFor({ tries, triesBeforeSkip, question, isSeen, earned, luck }: Situation): Offer {
  const here = tries.filter(({ revision, seed }) => revision === question.revision && seed === question.seed);
  const repeat = (worth: number) => ({ worth, isFresh: false });
  if (here.some(({ kind }) => kind === 'solution')) return { reason: 'solution', terms: repeat(0) };
  if (question.isSelfScored && !isSeen) return { reason: 'self-scored' };
  if (here.length > 0) return { reason: 'answered', terms: repeat(0) };
  if (isSeen) return { reason: 'seen', terms: repeat(earned) };

  const misses = tries.filter(({ isMiss }) => isMiss).length;
  if (misses === 0) return { reason: 'first', terms: { worth: 1, isFresh: true } };
  if (!question.offersNewNumbers) return { reason: 'missed', terms: repeat(earned) };
  const afterMiss = tries.findLastIndex(({ isMiss }) => isMiss) + 1;
  // By skipping, a learner could choose questions whose answers they have been shown.
  const needed = runLength(misses, luck) + Number(triesBeforeSkip >= afterMiss);
  const done = tries.slice(Math.max(afterMiss, triesBeforeSkip)).filter(({ isFresh }) => isFresh).length;
  return { reason: 'run', needed, done, terms: { worth: Number(done + 1 >= needed), isFresh: true } };
}
