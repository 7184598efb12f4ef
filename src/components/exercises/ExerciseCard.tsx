import { lazy, Suspense, useEffect, useState } from 'react';
import type { Answer, Verdict } from '#grading/exercise.ts';
import type { Question } from '#grading/question.ts';
import { RUBRIC } from '#grading/rubric.ts';
import { deskOf, standingOf } from '#progress/standing.ts';
import { keepUnits } from '#text/format.ts';
import { callWorker } from '#worker/client.ts';
import { Table } from '../charts/Table.tsx';
import { href } from '../layout/href.ts';
import { progressStore, useProgress } from '../progress/use-progress.ts';
import { Checks } from './Checks.tsx';
import { AnswerField, answerOrBlank } from './fields/AnswerField.tsx';
import { RichText } from './RichText.tsx';

const Panels = lazy(async () => ({ default: (await import('../charts/Panels.tsx')).Panels }));

/** One row of readings is too wide for a phone, so it stands on end. */
const upright = ([names, values]: string[][]) => [
  ['Reading', 'Value'],
  ...names.map((name, i) => [name, values[i]]),
];

const HEADLINES = { right: '✓ Right.', wrong: '✕ Not yet.', unreadable: 'Not counted as an attempt.' };

export interface CardProps {
  id: string;
  opening: Question;
  /** The name that its answers are stored under, to keep an assignment or an interview apart. */
  recordAs?: string;
  /** No hints, solution or feedback. */
  isExam?: boolean;
}

export function ExerciseCard({ id, opening, recordAs = id, isExam }: CardProps) {
  const { entries } = useProgress();
  const desk = deskOf(entries, recordAs, opening.revision, opening.seed);
  const [question, setQuestion] = useState(opening);
  const [draft, setDraft] = useState<Answer>();
  const [verdict, setVerdict] = useState<Verdict>();
  const { seed, revision, hints, form } = question;
  const isCurrent = seed === desk.seed;
  const answer = answerOrBlank(form, draft ?? (isCurrent ? desk.lastAnswer : undefined));
  const { solved } = standingOf(entries, recordAs);
  const reportFailure = ({ message }: Error) => setVerdict({ status: 'unreadable', feedback: message });

  // The stored record decides which variant is shown, so a reload or another tab lands on the same one.
  useEffect(() => {
    if (isCurrent) return;
    let isWanted = true;
    callWorker((api) => api.question(id, desk.seed)).then((dealt) => {
      if (!isWanted) return;
      setQuestion(dealt);
      setDraft(undefined);
      setVerdict(undefined);
    }, reportFailure);
    return () => void (isWanted = false);
  }, [id, desk.seed, isCurrent]);

  const onVariant = { exercise: recordAs, revision, seed };

  async function check() {
    const graded = await callWorker((api) => api.grade(id, seed, answer));
    if (!isExam || graded.status === 'unreadable') setVerdict(graded);
    const last = deskOf(progressStore.current().entries, recordAs, revision).lastAttempt;
    if (graded.status === 'unreadable' || JSON.stringify(last) === JSON.stringify(answer)) return;
    progressStore.record({
      kind: 'attempt',
      ...onVariant,
      answer,
      right: graded.status === 'right',
      credit: graded.credit,
      keyprint: question.keyprint,
    });
  }

  return (
    <form
      className={`task stack ui${form.kind === 'diagnose' ? ' wide' : ''}`}
      method="dialog"
      id={recordAs}
      data-exercise={recordAs.split('/').at(-1)}
      aria-labelledby={`${recordAs}-title`}
      onSubmit={(event) => {
        event.preventDefault();
        check().catch(reportFailure);
      }}
    >
      <header>
        <span className="eyebrow">
          Exercise · tests {question.rubric.map((dimension) => RUBRIC[dimension]).join(', ')}
        </span>
        <span className="note">{solved && '✓ Solved'}</span>
      </header>
      <h3 id={`${recordAs}-title`}>{question.title}</h3>
      <p className="asks">
        <RichText text={question.prompt} />
      </p>
      {question.table && (
        <Table rows={question.table.length === 2 ? upright(question.table) : question.table} />
      )}
      <AnswerField
        key={seed}
        exercise={id}
        question={question}
        answer={answer}
        verdict={verdict}
        onChange={(changed, keep) => {
          setDraft(changed);
          setVerdict(undefined);
          if (keep) progressStore.record({ kind: 'draft', ...onVariant, answer: changed });
        }}
      />
      <div className="row needs-script">
        <button className="button primary">
          {isExam ? 'Give this answer' : form.kind === 'diagnose' ? 'Apply the fix' : 'Check'}
        </button>
        {!isExam && (
          <>
            <button
              type="button"
              className="button quiet"
              disabled={desk.hintsShown >= hints.length}
              onClick={() => progressStore.record({ kind: 'hint', ...onVariant })}
            >
              {desk.hintsShown > 0 ? 'Another hint' : 'Hint'}
            </button>
            <button
              type="button"
              className="button quiet"
              disabled={desk.solutionShown}
              onClick={() => progressStore.record({ kind: 'solution', ...onVariant })}
            >
              Solution
            </button>
            <button
              type="button"
              className="button quiet"
              hidden={!question.offersNewNumbers}
              onClick={() => progressStore.record({ kind: 'deal', ...onVariant, seed: seed + 1 })}
            >
              New numbers
            </button>
          </>
        )}
      </div>
      <div className="stack" role="status">
        {verdict && (
          <div
            className="told stack"
            data-verdict={verdict.status}
            data-idea={{ right: 'ink', wrong: 'fail', unreadable: 'muted' }[verdict.status]}
          >
            <p>
              <b className="idea">{HEADLINES[verdict.status]}</b> {keepUnits(verdict.feedback)}
            </p>
            {verdict.details && <Checks checks={verdict.details} />}
            <Suspense>{verdict.panels && <Panels panels={verdict.panels} />}</Suspense>
          </div>
        )}
        {isCurrent &&
          hints.slice(0, desk.hintsShown).map((hint, i) => (
            <p key={i} className="told">
              <b>Hint {i + 1}.</b> <RichText text={hint} />
            </p>
          ))}
        {isCurrent && form.kind === 'diagnose' && (desk.solutionShown || verdict?.status === 'right') && (
          <div className="told stack" data-debrief>
            <p>
              <b>Debrief.</b> <RichText text={question.solution} />
            </p>
            <p className="row">
              {form.links.map(({ text, url }) => (
                <a key={url} href={url.startsWith('/') ? href(url as `/${string}`) : url}>
                  {text}
                </a>
              ))}
            </p>
          </div>
        )}
        {isCurrent && form.kind !== 'diagnose' && desk.solutionShown && (
          <p className="told">
            <b>Solution.</b> <RichText text={question.solution} />{' '}
            {!solved && <i>To have it count as solved, try it with new numbers.</i>}
          </p>
        )}
      </div>
      <noscript>
        <details>
          <summary>Solution</summary>
          <RichText text={question.solution} />
        </details>
      </noscript>
    </form>
  );
}
