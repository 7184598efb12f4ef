// What a learner has been shown of one exercise, anywhere in this browser.
import { group, max, pairs } from 'd3-array';
import { scoresOf } from '#grading/credit.ts';
import type { Shown } from '#grading/freshness.ts';
import { hashOf } from '#text/hash.ts';
import type { Entry, ExerciseEntry } from './entry.ts';
import { ledgerEntries, ledgerOf, movesIn, onExercises, triesOf } from './standing.ts';

/** An exercise, and the record that its answers go in. */
export interface Place {
  id: string;
  recordAs: string;
}

const lastPart = (record: string) => record.split('/').at(-1);
const MOST_PASSED_OVER = 10;
/** After this long a question counts as new again, so that a learner who has met them all still has a way on. */
export const REMEMBERED_DAYS = 14;

/** Every team's exercise is recorded as `team`, so its entries say which it was. */
export const subjectOf = ({ id, recordAs }: Place) =>
  recordAs.endsWith(id) ? undefined : hashOf(id).toString(36);

/** When a question that had been dealt last gave way to another, with nothing done. */
function lastSkipMs(ledger: ExerciseEntry[]): number {
  const tried = new Set(movesIn(ledger).map(({ seed }) => seed));
  const dealsByRecord = group(
    ledger.filter(({ kind }) => kind === 'deal'),
    ({ exercise }) => exercise,
  );
  const skips = [...dealsByRecord.values()]
    .flatMap((deals) => pairs(deals))
    .filter(([{ seed }]) => !tried.has(seed));
  return max(skips, ([, next]) => next.atMs) ?? -Infinity;
}

/** An assignment's records are named `assignment/learner/exercise`. */
function isAnotherLearners(record: string, own: string): boolean {
  const [[assignment, learner], [ownAssignment, ownLearner]] = [record, own].map((each) => each.split('/'));
  return assignment === ownAssignment && learner !== ownLearner;
}

export function historyOf(
  entries: Entry[],
  place: Place,
  { revision, offersNewNumbers }: { revision: number; offersNewNumbers: boolean },
) {
  const subject = subjectOf(place) ?? place.id;
  const about = onExercises(entries).filter(
    (entry) => entry.exercise === place.recordAs || (entry.subject ?? lastPart(entry.exercise)) === subject,
  );
  // Where there is only one answer, a revision seldom changes it.
  const isLike = (entry: { revision: number }) => !offersNewNumbers || entry.revision === revision;
  const tries = triesOf(about, place.recordAs);
  const latest = tries.findLast(({ isFirstGo }) => isFirstGo);
  const seedsOf = (list: { seed: number; revision: number }[]) => [
    ...new Set(list.filter(isLike).map(({ seed }) => seed)),
  ];
  const sinceMs = offersNewNumbers ? Date.now() - REMEMBERED_DAYS * 86_400_000 : -Infinity;
  const remembered = about.filter(({ atMs }) => atMs > sinceMs);
  const shown: Shown = {
    answered: seedsOf(movesIn(remembered)),
    revealed: seedsOf(remembered.filter(({ kind }) => kind === 'solution')),
    missed: latest && latest.mark < 1 && isLike(latest) ? latest.seed : undefined,
    dealt: seedsOf(ledgerEntries(about, place.recordAs)).slice(-MOST_PASSED_OVER),
  };
  const ledgers = new Set(about.map(({ exercise }) => ledgerOf(exercise)));
  // An interview can be sat any number of times, so a success in one proves little.
  const earned = [...ledgers]
    .filter((ledger) => !ledger.startsWith('interview/') && !isAnotherLearners(ledger, place.recordAs))
    .reduce((best, ledger) => Math.max(best, scoresOf(triesOf(about, ledger)).best), 0);
  const skipMs = lastSkipMs(ledgerEntries(about, place.recordAs));
  return { tries, triesBeforeSkip: tries.filter(({ atMs }) => atMs < skipMs).length, shown, earned };
}
