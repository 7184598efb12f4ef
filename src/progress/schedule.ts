import type { Entry } from './entry.ts';
import { entriesOf } from './standing.ts';

const DAY_MS = 86_400_000;
/** Days until it is asked again, after each success that came when it was due. */
const INTERVALS_DAYS = [0, 1, 3, 7, 21];
/** So that "tomorrow" does not mean a full day later to the minute. */
const EARLY_MS = DAY_MS / 6;

/** Only the first thing done with each variant counts: a second try, or a look at the solution, is a miss. */
export function memoryOf(entries: Entry[], exercise: string) {
  const tried = new Set<string>();
  let memory = { level: 0, dueMs: -Infinity, isNew: true };
  for (const entry of entriesOf(entries, exercise)) {
    const variant = `${entry.revision}:${entry.seed}`;
    if ((entry.kind !== 'attempt' && entry.kind !== 'solution') || tried.has(variant)) continue;
    tried.add(variant);
    const isRight = entry.kind === 'attempt' && entry.right;
    if (isRight && entry.atMs < memory.dueMs) continue;
    const level = isRight ? Math.min(memory.level + 1, INTERVALS_DAYS.length - 1) : 0;
    memory = {
      level,
      dueMs: entry.atMs + Math.max(0, INTERVALS_DAYS[level] * DAY_MS - EARLY_MS),
      isNew: false,
    };
  }
  return { ...memory, mastery: Math.min(1, memory.level / 3) };
}

/** Misses first, then what has fallen due, then what is new, and last what is not yet due. */
export function practiceOrder(entries: Entry[], exercises: string[], nowMs: number) {
  return exercises
    .map((id) => {
      const { level, dueMs, isNew } = memoryOf(entries, id);
      return { id, dueMs, rank: isNew ? 2 : level === 0 ? 0 : dueMs <= nowMs ? 1 : 3 };
    })
    .sort((a, b) => a.rank - b.rank || (a.rank === 2 ? 0 : a.dueMs - b.dueMs))
    .map(({ id, rank }) => ({ id, reason: (['missed', 'due', 'new', 'early'] as const)[rank] }));
}
