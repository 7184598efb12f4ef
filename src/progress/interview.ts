// A mock interview is wholly in the progress record: the last `deal` under this name starts one.
import * as v from 'valibot';
import type { Entry } from './entry.ts';
import { entriesOf } from './standing.ts';

export const SITTINGS = 'interview';

// A spoken answer is given first and scored afterwards. In version 1 it could carry its ticks already.
const unscoredSchema = v.strictObject({ note: v.string(), ticked: v.strictTuple([]) });

/** What was done with one question of a sitting that ends at `endMs`. A pass is stored as a look at the solution. */
export function replyTo(entries: Entry[], record: string, endMs: number) {
  const all = entriesOf(entries, record);
  const [first, ...later] = all.filter((entry) => entry.kind === 'attempt' || entry.kind === 'solution');
  const given = first && first.atMs <= endMs ? first : undefined;
  const answered = given?.kind === 'attempt' ? given : undefined;
  const isSpoken = v.is(unscoredSchema, answered?.answer);
  const scored = isSpoken ? later.find((entry) => entry.kind === 'attempt') : undefined;
  const attempt = scored ?? answered;
  const isUnscored = isSpoken && !scored;
  return {
    record,
    attempt,
    isUnscored,
    isPassed: given?.kind === 'solution',
    /** Undefined while the question is still open. A score given after the end cannot change what was asked. */
    wasRight: given && !isUnscored ? Boolean(attempt?.right && attempt.atMs <= endMs) : undefined,
    draft: all.findLast((entry) => entry.kind === 'draft')?.answer,
  };
}

export type Reply = ReturnType<typeof replyTo>;
