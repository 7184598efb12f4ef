import { useSyncExternalStore } from 'react';
import { learnersOf } from '#progress/learners.ts';
import { fromFragment } from '#text/share-link.ts';
import {
  type Assignment,
  ASSIGNMENT_VERSION,
  assignmentSchema,
  parseVersioned,
} from '#views/class/assignment.ts';
import type { Catalogue } from '../layout/catalogue.ts';
import { useProgress } from '../progress/use-progress.ts';
import { AssignmentLearner } from './AssignmentLearner.tsx';
import { AssignmentWork } from './AssignmentWork.tsx';

function onHashChange(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function AssignmentSheet({ sections }: { sections: Catalogue }) {
  const fragment = useSyncExternalStore(
    onHashChange,
    () => location.hash,
    () => '',
  );
  const { entries } = useProgress();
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
  const learners = learnersOf(entries, assignment);
  const learner = learners.at(-1);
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
      <AssignmentLearner assignment={assignment} learners={learners} />
      {learner && (
        <AssignmentWork key={learner.id} assignment={assignment} learner={learner} sections={sections} />
      )}
    </>
  );
}
