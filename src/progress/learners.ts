// Who has worked on an assignment in this browser.
import { hashOf } from '#text/hash.ts';
import {
  type Assignment,
  assignmentKey,
  HAND_IN_FORMAT,
  HAND_IN_VERSION,
  itemsOf,
  learnerKey,
} from '#views/class/assignment.ts';
import type { HandIn } from '#views/class/hand-in.ts';
import type { Entry } from './entry.ts';
import { entriesOf, movesIn } from './standing.ts';

export interface Learner {
  /** The key of the entry that began them, which no other browser can have made. */
  id: string;
  name: string;
  /** The name that they began with, which decides their numbers for good. */
  dealtAs: string;
  /** Their part of each record's name. */
  folder: string;
}

/** The one at work comes last. */
export function learnersOf(entries: Entry[], assignment: Assignment): Learner[] {
  const key = assignmentKey(assignment);
  let learners: Learner[] = [];
  function seat(known: Learner | undefined, id: string, name: string, folder: string) {
    const learner = known ? { ...known, name } : { id, name, dealtAs: name, folder };
    learners = [...learners.filter((other) => other !== known), learner];
  }
  for (const entry of entries) {
    if (entry.kind === 'learner' && entry.assignment === key) {
      const id = entry.learner ?? entry.key;
      seat(
        learners.find((known) => known.id === id),
        id,
        entry.name,
        id,
      );
    } else if (entry.kind === 'draft' && entry.exercise === `${key}/name` && entry.answer) {
      // Version 1 kept work under the name itself.
      const name = String(entry.answer);
      const folder = String(hashOf(learnerKey(name)));
      seat(
        learners.find((known) => known.folder === folder),
        entry.key,
        name,
        folder,
      );
    }
  }
  return learners;
}

export const workOf = (assignment: Assignment, { dealtAs, folder }: Learner) =>
  itemsOf(assignment, dealtAs).map((item) => ({
    ...item,
    recordAs: `${assignmentKey(assignment)}/${folder}/${item.id}`,
  }));

export function eventsOf(entries: Entry[], assignment: Assignment, learner: Learner): HandIn['events'] {
  return workOf(assignment, learner).flatMap(({ id, recordAs }) =>
    movesIn(entriesOf(entries, recordAs)).map((move) => {
      const { kind, revision, seed, atMs, terms, mark } = move;
      const event = { exercise: id, revision, seed, atMs, terms };
      if (move.kind !== 'attempt') return { kind: kind as 'solution' | 'solved', ...event };
      const { fingerprint, keyprint, answer } = move;
      return { kind: 'attempt', ...event, fingerprint, keyprint, answer, mark };
    }),
  );
}

export const handInOf = (
  entries: Entry[],
  assignment: Assignment,
  learner: Learner,
  savedAtMs: number,
): HandIn => ({
  format: HAND_IN_FORMAT,
  version: HAND_IN_VERSION,
  name: learner.name,
  learner: {
    id: learner.id,
    dealtAs: learner.dealtAs,
    othersInBrowser: learnersOf(entries, assignment).filter(
      (other) => other.id !== learner.id && eventsOf(entries, assignment, other).length > 0,
    ).length,
  },
  savedAtMs,
  assignment,
  events: eventsOf(entries, assignment, learner),
});
