import { useState } from 'react';
import { formatCount, formatPercent } from '#text/format.ts';
import { jobsOf } from '#worker/jobs.ts';
import { Table } from '../charts/Table.tsx';
import { DropZone } from '../controls/DropZone.tsx';
import { FileButton } from '../controls/FileButton.tsx';
import { download } from '../layout/download.ts';

const jobs = jobsOf('class');
const percent = (share: number | null | undefined) =>
  typeof share === 'number' ? formatPercent(share) : '–';

export function Gradebook({ titles }: { titles: Record<string, string> }) {
  const [files, setFiles] = useState<File[]>([]);
  const [done, setDone] = useState<number>();
  const [book, setBook] = useState<Awaited<ReturnType<typeof jobs.gradeFiles>>>();
  const [problem, setProblem] = useState<string>();
  const titleOf = (id: string) => (Object.hasOwn(titles, id) ? titles[id] : id);

  // A late hand-in joins those already here.
  async function add(more: File[]) {
    const all = [...files, ...more];
    setFiles(all);
    setDone(0);
    await jobs
      .gradeFiles(all, (count) => setDone((now) => (now === undefined ? now : count)))
      .then(setBook, ({ message }: Error) => setProblem(message));
    setDone(undefined);
  }

  return (
    <div className="wide stack ui" data-widget="gradebook" style={{ overflowWrap: 'anywhere' }}>
      <DropZone onFiles={add}>
        <FileButton label="Choose hand-ins" multiple accept=".json" onFiles={add} />
        <span>or drop them here. They stay in this browser.</span>
      </DropZone>
      {done !== undefined && <progress aria-label="Grading" value={done} max={files.length} />}
      {problem && (
        <p className="problem" role="alert">
          {problem}
        </p>
      )}
      {book && (
        <>
          <div className="row">
            <b role="status">
              {formatCount(book.learners.length, 'learner')} graded
              {book.superseded > 0 && `, leaving out ${formatCount(book.superseded, 'earlier duplicate')}`}.
            </b>
            <button
              type="button"
              className="button primary"
              onClick={() => download('gradebook.csv', book.csv, 'text/csv')}
            >
              Download the gradebook
            </button>
          </div>
          {book.bad.map(({ file, problem: why }, i) => (
            <p key={i} className="problem">
              {file}: {why}
            </p>
          ))}
          <div className="columns">
            <Table
              rows={[
                ['Exercise', 'Tried', 'First', 'Best'],
                ...book.exercises.map(({ id, tried, first, best }) => [
                  titleOf(id),
                  tried,
                  percent(first),
                  percent(best),
                ]),
              ]}
            />
            <Table
              rows={[
                ['Commonest mistakes', 'People'],
                ...book.mistakes.map(({ id, text, count }) => [`${titleOf(id)}: ${text}`, count]),
              ]}
            />
          </div>
          <div className="scrolls" tabIndex={0} role="region" aria-label="Scores by learner, first and best">
            <Table
              rows={[
                ['Learner', 'First, best', ...book.ids.map(titleOf)],
                ...book.learners.map(({ name, first, best, outOf, cells, changed }) => [
                  name,
                  `${first}, ${best} of ${outOf}`,
                  ...cells.map((cell, i) =>
                    changed.includes(book.ids[i]) ? 'changed since' : cell.map(percent).join(', '),
                  ),
                ]),
              ]}
            />
          </div>
        </>
      )}
    </div>
  );
}
