// Which hand-ins are one learner's.
import { group, sort } from 'd3-array';
import { assignmentKey, learnerKey } from './assignment.ts';
import { dealtAsOf, type HandIn, type HandInEvent } from './hand-in.ts';

export interface Filed {
  file: string;
  handIn: HandIn;
}

const signatureOf = (event: HandInEvent) =>
  JSON.stringify([event.exercise, event.kind, event.revision, event.seed, 'answer' in event && event.answer]);

/** Whether, on every exercise, `whole` begins with all that `part` did. */
function isPartOf(part: HandIn, whole: HandIn): boolean {
  const wholes = group(whole.events, ({ exercise }) => exercise);
  return [...group(part.events, ({ exercise }) => exercise)].every(([exercise, events]) =>
    events.every((event, i) => {
      const other = wholes.get(exercise)?.[i];
      return other && signatureOf(other) === signatureOf(event);
    }),
  );
}

/** Version 1 has no id, so there only the work itself can show that two files are one learner's. */
const isSameLearner = (handIn: HandIn, fuller: HandIn) =>
  handIn.learner ? handIn.learner.id === fuller.learner?.id : isPartOf(handIn, fuller);

/** Adds a file to a fuller one of the same learner's, and says what became of it. */
function absorb(kept: Filed, { handIn }: Filed): string {
  const stamped = (event: HandInEvent) => `${event.atMs}${signatureOf(event)}`;
  const known = new Set(kept.handIn.events.map(stamped));
  const added = handIn.learner ? handIn.events.filter((event) => !known.has(stamped(event))) : [];
  const { name, savedAtMs } = handIn.savedAtMs > kept.handIn.savedAtMs ? handIn : kept.handIn;
  const names = new Set([handIn.name, kept.handIn.name].map(learnerKey));
  const renamed =
    names.size > 1
      ? ` They are signed “${handIn.name}” and “${kept.handIn.name}”, and the later name is used.`
      : '';
  const events = [...kept.handIn.events, ...added];
  if (added.length > 0) events.sort((a, b) => (a.atMs ?? 0) - (b.atMs ?? 0));
  kept.handIn = { ...kept.handIn, name, savedAtMs, events };
  return added.length > 0
    ? `Merged with ${kept.file}, which is the same learner’s.${renamed}`
    : `Left out, since it has no work that ${kept.file} lacks.${renamed}`;
}

/** One hand-in for each learner on each assignment, and a note on every file that is not graded as it stands. */
export function rosterOf(files: Filed[]) {
  const notes: { file: string; note: string }[] = [];
  const fullestFirst = files.toSorted(
    (a, b) => b.handIn.events.length - a.handIn.events.length || b.handIn.savedAtMs - a.handIn.savedAtMs,
  );
  const byNumbers = group(
    fullestFirst,
    ({ handIn }) => `${assignmentKey(handIn.assignment)}/${learnerKey(dealtAsOf(handIn))}`,
  );
  const everyone = [...byNumbers.values()].flatMap((alike) => {
    const kept: Filed[] = [];
    for (const filed of alike) {
      const fuller = kept.find(({ handIn }) => isSameLearner(filed.handIn, handIn));
      if (fuller) notes.push({ file: filed.file, note: absorb(fuller, filed) });
      else kept.push({ ...filed });
    }
    return kept;
  });

  const byName = group(
    everyone,
    ({ handIn }) => `${assignmentKey(handIn.assignment)}/${learnerKey(handIn.name)}`,
  );
  const learners = [...byName.values()].flatMap((alike) => {
    const [first, ...namesakes] = sort(alike, ({ handIn }) => -handIn.events.length);
    // A row of zeros under the same name could be taken for this learner's.
    const isEmpty = ({ handIn }: Filed) => handIn.events.length === 0 && first.handIn.events.length > 0;
    for (const filed of namesakes) {
      const other = `${first.file}, which is also signed “${filed.handIn.name}”`;
      notes.push({
        file: filed.file,
        note: isEmpty(filed)
          ? `Left out, since it has no work, unlike ${other}. If they are two people, this one has done nothing.`
          : `Graded apart from ${other}. They are two people, or one person on two devices.`,
      });
    }
    return alike.filter((filed) => !isEmpty(filed));
  });
  for (const { file, handIn } of learners) {
    if (learnerKey(dealtAsOf(handIn)) !== learnerKey(handIn.name))
      notes.push({ file, note: `“${handIn.name}” began as “${dealtAsOf(handIn)}”.` });
    if (handIn.learner?.othersInBrowser)
      notes.push({ file, note: 'This assignment was also answered as someone else in the same browser.' });
  }
  return { learners, notes };
}
