import { useEffect, useState } from 'react';
import { formatCount } from '#text/format.ts';
import type { Gradebook as Book } from '#views/class/gradebook.ts';
import { jobsOf } from '#worker/jobs.ts';
import { DropZone } from '../controls/DropZone.tsx';
import { FileButton } from '../controls/FileButton.tsx';
import { download } from '../layout/download.ts';
import { AssignmentScores } from './AssignmentScores.tsx';
import { useHandIns } from './use-hand-ins.ts';

export function Gradebook({ titles }: { titles: Record<string, string> }) {
  const { copies, unopened, add, remove } = useHandIns();
  const [done, setDone] = useState(0);
  const [graded, setGraded] = useState<{ of: typeof copies; book?: Book; problem?: string }>();
  const names = copies?.map(({ name }) => name) ?? [];
  const isGrading = names.length > 0 && graded?.of !== copies;
  const { book, problem } = (names.length > 0 && graded) || {};

  useEffect(() => {
    if (!copies?.length) return;
    let isWanted = true;
    jobsOf('class')
      .gradeFiles(
        copies.map(({ name, bytes }) => new File([bytes], name)),
        setDone,
      )
      .then(
        (made) => isWanted && setGraded({ of: copies, book: made }),
        ({ message }: Error) => isWanted && setGraded({ of: copies, problem: message }),
      );
    return () => void (isWanted = false);
  }, [copies]);

  return (
    <div className="wide stack ui" data-widget="gradebook" style={{ overflowWrap: 'anywhere' }}>
      <DropZone onFiles={add}>
        <FileButton label="Choose hand-ins" multiple accept=".json" onFiles={add} />
        <span>or drop them here. They stay in this browser until you remove them.</span>
      </DropZone>
      {isGrading && <progress aria-label="Grading" value={done} max={names.length} />}
      {[...unopened.map((name) => `${name}: It could not be opened.`), ...(problem ? [problem] : [])].map(
        (text) => (
          <p key={text} className="problem" role="alert">
            {text}
          </p>
        ),
      )}
      {names.length > 0 && (
        <details>
          <summary>The {formatCount(names.length, 'file')} here</summary>
          <div>
            {names.map((name) => (
              <div key={name} className="row">
                <button
                  type="button"
                  className="button quiet"
                  aria-label={`Remove ${name}`}
                  onClick={() => remove([name])}
                >
                  Remove
                </button>
                {name}
              </div>
            ))}
          </div>
        </details>
      )}
      {book && (
        <>
          <div className="row">
            <b role="status">
              {formatCount(book.assignments.flatMap(({ learners }) => learners).length, 'hand-in')} graded,
              from {formatCount(graded!.of!.length, 'file')}.
            </b>
            <button
              type="button"
              className="button primary"
              disabled={isGrading}
              onClick={() => download('gradebook.csv', book.csv, 'text/csv')}
            >
              Download the gradebook
            </button>
            <button
              type="button"
              className="button quiet"
              onClick={() =>
                confirm('Remove every hand-in from this page? The files themselves are not touched.') &&
                remove(names)
              }
            >
              Remove them all
            </button>
          </div>
          {book.bad.map(({ file, problem: why }) => (
            <p key={file} className="problem">
              {file}: {why}
            </p>
          ))}
          {book.notes.map(({ file, note }, i) => (
            <p key={i} className="note" data-file-note>
              <b>{file}:</b> {note}
            </p>
          ))}
          {book.assignments.map((report) => (
            <AssignmentScores key={report.key} report={report} titles={titles} />
          ))}
        </>
      )}
    </div>
  );
}
