import * as v from 'valibot';
import type { Entry } from './entry.ts';
import { ledgerEntries, practiceRecordOf, triesOf } from './standing.ts';

export const DAYS_TO_MASTER = 3;
/** Days until it is asked again, by how many days it has been got right. */
const INTERVALS_DAYS = [0, 1, 3, 7, 21];
/** A question comes back only after this many others, so that it is recalled and not just repeated. */
export const SPACING = 3;

const spokenSchema = v.strictObject({ note: v.string(), ticked: v.array(v.number()) });

/** The date on the learner's own calendar, as a count of days. */
function dayOf(atMs: number): number {
  const date = new Date(atMs);
  return Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / 86_400_000;
}

/**
 * Only the first thing done with each question matters. A miss, or a look at the solution, starts the count again.
 * A day counts for an answer that earned full credit, or that the learner scored in full themselves. One that
 * had already been shown counts only as the day's first try, when it must come from memory.
 */
export function memoryOf(entries: Entry[], exercise: string) {
  const tries = triesOf(entries, exercise);
  const daysRight = new Set<number>();
  let last: (typeof tries)[number] | undefined;
  tries.forEach((each, i) => {
    if (!each.isFirstGo) return;
    const day = dayOf(each.atMs);
    const isEarned = each.credit === 1 || ('answer' in each && v.is(spokenSchema, each.answer));
    const isUnprompted = each.isFresh || i === 0 || dayOf(tries[i - 1].atMs) < day;
    if (each.mark < 1) daysRight.clear();
    else if (isEarned && isUnprompted) daysRight.add(day);
    last = each;
  });
  const interval = INTERVALS_DAYS[Math.min(daysRight.size, INTERVALS_DAYS.length - 1)];
  return {
    daysRight: daysRight.size,
    mastery: Math.min(1, daysRight.size / DAYS_TO_MASTER),
    isNew: !last,
    isMissed: last !== undefined && last.mark < 1,
    dueDay: last ? dayOf(last.atMs) + Math.max(1, interval) : -Infinity,
  };
}

export type Memory = ReturnType<typeof memoryOf>;

export const REASONS = ['missed', 'due', 'new', 'early'] as const;
type Reason = (typeof REASONS)[number];

/**
 * Misses first, then what has fallen due, then what is new. What is not yet due, or was passed over today,
 * comes last. Within each, whatever has waited longest comes first, so that every question gets its turn.
 */
export function practiceOrder(entries: Entry[], exercises: string[], nowMs: number) {
  const today = dayOf(nowMs);
  return exercises
    .map((id) => {
      const { isNew, isMissed, dueDay } = memoryOf(entries, id);
      const reason: Reason = isNew ? 'new' : isMissed ? 'missed' : dueDay <= today ? 'due' : 'early';
      const last = ledgerEntries(entries, id).at(-1);
      const isPassedOver =
        last?.exercise === practiceRecordOf(id) &&
        dayOf(last.atMs) === today &&
        !triesOf(entries, id).some(({ seed }) => seed === last.seed);
      return { id, reason, rank: REASONS.indexOf(isPassedOver ? 'early' : reason), seenMs: last?.atMs ?? 0 };
    })
    .sort((a, b) => a.rank - b.rank || a.seenMs - b.seenMs)
    .map(({ id, reason }) => ({ id, reason }));
}

/** `recent` is what was asked last, oldest first. */
export function nextQuestion(entries: Entry[], exercises: string[], recent: string[], nowMs: number) {
  const resting = recent.slice(recent.length - Math.min(SPACING, recent.length, exercises.length - 1));
  return practiceOrder(entries, exercises, nowMs).find(({ id }) => !resting.includes(id))!;
}
