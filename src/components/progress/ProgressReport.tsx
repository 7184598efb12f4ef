import { useState } from 'react';
import { type Dimension, RUBRIC } from '#grading/rubric.ts';
import { standingOf } from '#progress/standing.ts';
import { formatCount } from '#text/format.ts';
import { FileButton } from '../controls/FileButton.tsx';
import { eraseKept } from '../kept/erase-kept.ts';
import type { Catalogue } from '../layout/catalogue.ts';
import { exportProgress } from './export-progress.ts';
import { progressStore, useProgress } from './use-progress.ts';

interface Props {
  chapters: Catalogue;
}

function describe({
  attempts,
  solved,
  firstTry,
  wasRight,
  sawSolution,
}: ReturnType<typeof standingOf>): string {
  if (solved) return firstTry ? '✓ Solved first time' : '✓ Solved';
  if (wasRight) return 'Worked through, with the help of feedback or the solution';
  if (attempts > 0) return `Not yet, after ${formatCount(attempts, 'attempt')}`;
  return sawSolution ? 'Not yet: you opened the solution' : 'Not tried';
}

export function ProgressReport({ chapters }: Props) {
  const { entries } = useProgress();
  const [outcome, setOutcome] = useState<{ text: string; failed?: boolean }>();
  const exercises = chapters.flatMap((chapter) => chapter.exercises);

  async function importFile([file]: File[]) {
    try {
      const { readBackup } = await import('#progress/backup.ts');
      const added = progressStore.merge(await readBackup(file));
      setOutcome({
        text:
          added > 0
            ? `Added ${formatCount(added, 'record')} to what was here. What you had solved or locked in stands.`
            : 'That file has nothing to add to what is here.',
      });
    } catch (error) {
      setOutcome({ text: `${(error as Error).message} Your progress is unchanged.`, failed: true });
    }
  }

  async function erase() {
    if (
      !confirm(
        'Erase all your answers, predictions, set-ups and opened files from this browser? This cannot be undone.',
      )
    )
      return;
    progressStore.erase();
    await eraseKept();
    setOutcome({ text: 'Erased.' });
  }

  return (
    <>
      <div className="row ui needs-script">
        <button type="button" className="button" onClick={exportProgress}>
          Export
        </button>
        <FileButton label="Import" accept=".json,application/json" onFiles={importFile} />
        <button type="button" className="button quiet" onClick={erase}>
          Erase
        </button>
        <span role="status" className={outcome?.failed ? 'problem' : undefined}>
          {outcome?.text}
        </span>
      </div>
      <p className="note">
        Export a copy before a break. Safari erases what a site has stored after as few as seven days of
        browsing without a visit to it, and every browser does so when a private window closes.
      </p>
      <table>
        <thead>
          <tr>
            <th>What is tested</th>
            <th>Solved</th>
            <th>First time</th>
          </tr>
        </thead>
        <tbody>
          {(Object.keys(RUBRIC) as Dimension[]).map((dimension) => {
            const standings = exercises
              .filter(({ rubric }) => rubric.includes(dimension))
              .map(({ id }) => standingOf(entries, id));
            return (
              <tr key={dimension}>
                <td>{RUBRIC[dimension]}</td>
                <td>
                  {standings.filter(({ solved }) => solved).length} of {standings.length}
                </td>
                <td>{standings.filter(({ firstTry }) => firstTry).length}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {chapters.map((chapter) => (
        <table key={chapter.url} style={{ marginTop: '1.5rem', tableLayout: 'fixed' }}>
          <thead>
            <tr>
              <th colSpan={2}>{chapter.title}</th>
            </tr>
          </thead>
          <tbody>
            {chapter.exercises.map(({ id, title }) => (
              <tr key={id}>
                <td>
                  <a href={chapter.slug === 'incidents' ? `${chapter.url}${id}/` : `${chapter.url}#${id}`}>
                    {title}
                  </a>
                </td>
                <td>{describe(standingOf(entries, id))}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </>
  );
}
