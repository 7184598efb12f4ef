import { useState, useSyncExternalStore } from 'react';
import { entriesOf, standingOf } from '#progress/standing.ts';
import { hashOf } from '#text/hash.ts';
import { fromFragment } from '#text/share-link.ts';
import {
  type Assignment,
  ASSIGNMENT_VERSION,
  assignmentKey,
  assignmentSchema,
  HAND_IN_FORMAT,
  HAND_IN_VERSION,
  itemsOf,
  learnerKey,
  parseVersioned,
  TEAM_ID,
} from '#views/class/assignment.ts';
import { DealtExercise } from '../exercises/DealtExercise.tsx';
import type { Catalogue } from '../layout/catalogue.ts';
import { download } from '../layout/download.ts';
import { progressStore, useProgress } from '../progress/use-progress.ts';

function onHashChange(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

function Work({ assignment, name, sections }: { assignment: Assignment; name: string; sections: Catalogue }) {
  const { entries } = useProgress();
  const titles = new Map([
    ...sections.flatMap(({ exercises }) => exercises.map(({ id, title }): [string, string] => [id, title])),
    [TEAM_ID, 'Your team’s own system'],
  ]);
  const items = itemsOf(assignment, name).map((item) => ({
    ...item,
    recordAs: `${assignmentKey(assignment)}/${hashOf(learnerKey(name))}/${item.id}`,
  }));
  const left = items.filter(({ recordAs }) => !standingOf(entries, recordAs).solved);
  const [open, setOpen] = useState(left[0] ?? items[0]);

  function handIn(savedAtMs: number) {
    const events = items.flatMap(({ id, recordAs }) =>
      entriesOf(entries, recordAs).flatMap((entry) => {
        const { kind, revision, seed } = entry;
        if (entry.kind === 'attempt') {
          const { fingerprint, keyprint, answer, credit = Number(entry.right) } = entry;
          return { kind, exercise: id, revision, seed, fingerprint, keyprint, answer, mark: credit };
        }
        return kind === 'solution' ? { kind, exercise: id, revision, seed } : [];
      }),
    );
    const file = {
      format: HAND_IN_FORMAT,
      version: HAND_IN_VERSION,
      name,
      savedAtMs,
      assignment,
      events,
    };
    download(
      `hand-in-${learnerKey(name).replace(/[^\p{L}\p{N}]+/gu, '-')}.json`,
      JSON.stringify(file),
      'application/json',
    );
  }

  return (
    <>
      <div className="stack ui">
        <p role="status">
          <b>{left.length > 0 ? `${left.length} of ${items.length} left to do.` : 'All done.'}</b> Your first
          and best attempts are both reported. Opening a solution means that those numbers no longer count.
        </p>
        <div className="row">
          {items.map((item) => (
            <button
              key={item.id}
              type="button"
              className={item.id === open.id ? 'button primary' : 'button'}
              aria-pressed={item.id === open.id}
              onClick={() => setOpen(item)}
            >
              {left.includes(item) ? '' : '✓ '}
              {titles.get(item.id) ?? item.id}
            </button>
          ))}
        </div>
      </div>
      {open && <DealtExercise key={open.recordAs} id={open.load} seed={open.seed} recordAs={open.recordAs} />}
      <div>
        <button type="button" className="button" onClick={() => handIn(Date.now())}>
          Download your hand-in
        </button>
      </div>
    </>
  );
}

export function AssignmentSheet({ sections }: { sections: Catalogue }) {
  const fragment = useSyncExternalStore(
    onHashChange,
    () => location.hash,
    () => '',
  );
  const { entries } = useProgress();
  const [typed, setTyped] = useState<string>();
  if (!fragment.startsWith('#s='))
    return <p>Open the link that you were sent, and your assignment will appear here.</p>;
  let assignment: Assignment;
  try {
    assignment = parseVersioned(assignmentSchema, fromFragment(fragment), 'assignment', ASSIGNMENT_VERSION);
  } catch (error) {
    return (
      <p className="problem ui" role="alert">
        {(error as Error).message}
      </p>
    );
  }
  const exercise = `${assignmentKey(assignment)}/name`;
  const name = String(entriesOf(entries, exercise).findLast((entry) => entry.kind === 'draft')?.answer ?? '');
  const reading = sections.filter(({ slug }) => assignment.chapters.includes(slug));

  return (
    <>
      <h2 style={{ marginTop: 0, overflowWrap: 'anywhere' }}>{assignment.title}</h2>
      {reading.length > 0 && (
        <p className="row">
          Read first:{' '}
          {reading.map(({ url, title }) => (
            <a key={url} href={url}>
              {title}
            </a>
          ))}
        </p>
      )}
      <form
        className="row ui"
        onSubmit={(event) => {
          event.preventDefault();
          progressStore.record({
            kind: 'draft',
            exercise,
            revision: 1,
            seed: 0,
            answer: (typed ?? name).trim(),
          });
        }}
      >
        <label className="row">
          Your name{' '}
          <input
            type="text"
            required
            maxLength={200}
            value={typed ?? name}
            onChange={({ target }) => setTyped(target.value)}
          />
        </label>
        <button className="button">{name ? 'Change name' : 'Begin'}</button>
        <span className="note">Your numbers follow from it, so keep to one spelling.</span>
      </form>
      {name && <Work key={exercise + name} assignment={assignment} name={name} sections={sections} />}
    </>
  );
}
