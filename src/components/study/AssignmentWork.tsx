import { useEffect, useState } from 'react';
import { handInOf, type Learner, workOf } from '#progress/learners.ts';
import { entriesOf, standingOf } from '#progress/standing.ts';
import { type Assignment, learnerKey, learnerTag, TEAM_ID } from '#views/class/assignment.ts';
import { dealFresh } from '../exercises/deal-fresh.ts';
import { DealtExercise } from '../exercises/DealtExercise.tsx';
import { useKept } from '../kept/use-kept.ts';
import type { Catalogue } from '../layout/catalogue.ts';
import { download } from '../layout/download.ts';
import { useProgress } from '../progress/use-progress.ts';

/** Opens on the learner's own numbers, or the next that they have not met elsewhere in the course. */
function Item({ load, seed, recordAs }: ReturnType<typeof workOf>[number]) {
  const opening = entriesOf(useProgress().entries, recordAs).at(0)?.seed;
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    if (opening === undefined)
      dealFresh({ id: load, recordAs }, seed).catch(({ message }: Error) => setProblem(message));
  }, [opening, load, recordAs, seed]);
  if (opening !== undefined) return <DealtExercise id={load} seed={opening} recordAs={recordAs} />;
  return problem ? (
    <p className="problem ui" role="alert">
      {problem}
    </p>
  ) : (
    <div className="task" style={{ minHeight: '16rem' }} />
  );
}

interface Props {
  assignment: Assignment;
  learner: Learner;
  sections: Catalogue;
}

export function AssignmentWork({ assignment, learner, sections }: Props) {
  const { entries } = useProgress();
  const titles = new Map([
    ...sections.flatMap(({ exercises }) => exercises.map(({ id, title }): [string, string] => [id, title])),
    [TEAM_ID, 'Your team’s own system'],
  ]);
  const items = workOf(assignment, learner).map((item) => ({
    ...item,
    ...standingOf(entries, item.recordAs),
  }));
  const unsolved = items.filter(({ solved }) => !solved);
  const untried = unsolved.filter(({ attempts, sawSolution }) => attempts === 0 && !sawSolution);
  const [openId, setOpenId] = useKept(`assignment:${learner.id}:open`, '');
  const open = items.find(({ id }) => id === openId) ?? untried[0] ?? unsolved[0] ?? items.at(0);
  // An exercise that opened by itself stays open once it is answered.
  useEffect(() => setOpenId(open?.id ?? ''));

  function handIn(savedAtMs: number) {
    download(
      `hand-in-${learnerKey(learner.name).replace(/[^\p{L}\p{N}]+/gu, '-')}-${learnerTag(learner.id)}.json`,
      JSON.stringify(handInOf(entries, assignment, learner, savedAtMs)),
      'application/json',
    );
  }

  return (
    <>
      <div className="stack ui">
        <p role="status">
          <b>
            {untried.length > 0
              ? `${untried.length} of ${items.length} left to do.${unsolved.length > untried.length ? ` ${unsolved.length - untried.length} more tried but not solved.` : ''}`
              : unsolved.length > 0
                ? `All tried, and ${items.length - unsolved.length} of ${items.length} solved.`
                : 'All done.'}
          </b>{' '}
          Your first and best scores are both reported. Each exercise says whether your next try counts.
        </p>
        <div className="row">
          {items.map(({ id, solved }) => (
            <button
              key={id}
              type="button"
              className={id === open.id ? 'button primary' : 'button'}
              aria-pressed={id === open.id}
              onClick={() => setOpenId(id)}
            >
              {solved && '✓ '}
              {titles.get(id) ?? id}
              {!solved && !untried.some((item) => item.id === id) && ' (tried)'}
            </button>
          ))}
        </div>
      </div>
      {open && <Item key={open.recordAs} {...open} />}
      <div>
        <button type="button" className="button" onClick={() => handIn(Date.now())}>
          Download your hand-in
        </button>
      </div>
    </>
  );
}
