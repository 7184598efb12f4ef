import { useEffect, useState } from 'react';
import type { Answer, Verdict } from '#grading/exercise.ts';
import type { Question } from '#grading/question.ts';
import { RUBRIC } from '#grading/rubric.ts';
import { deskOf, standingOf } from '#progress/standing.ts';
import { callWorker } from '#worker/client.ts';
import { singlePress } from '../controls/single-press.ts';
import { useProgress } from '../progress/use-progress.ts';
import { Asks } from './Asks.tsx';
import { sittingFor } from './deal-fresh.ts';
import { AnswerField, answerOrBlank } from './fields/AnswerField.tsx';
import { OfferNote } from './OfferNote.tsx';
import { RichText } from './RichText.tsx';
import { Solution, VerdictNote } from './Told.tsx';

const GIVES_UP =
  'Open the solution? That gives up your one try, and this exercise can then no longer count as solved.';

/** All that a verdict depends on. A defence's covering note is not marked. */
const markedPartOf = ({ seed, form }: Question, answer: unknown) =>
  JSON.stringify([seed, form.kind === 'defend' ? { ...(answer as object), note: '', ticked: [] } : answer]);

export interface CardProps {
  id: string;
  opening: Question;
  /** The name that its answers are stored under, to keep an assignment or an interview apart. */
  recordAs?: string;
  /** No hints, solution or feedback. */
  isExam?: boolean;
}

/** The stored record decides all that is shown, so a reload or another tab shows the same. */
export function ExerciseCard({ id, opening, recordAs = id, isExam }: CardProps) {
  const { entries } = useProgress();
  const desk = deskOf(entries, recordAs, opening.revision, opening.seed);
  const [question, setQuestion] = useState(opening);
  const [graded, setGraded] = useState<{ on: string; verdict: Verdict }>();
  const [problem, setProblem] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const [hasActed, setActed] = useState(false);
  const { seed, hints, form, offersNewNumbers } = question;
  const isCurrent = seed === desk.seed;
  const answer = answerOrBlank(form, isCurrent ? desk.lastAnswer : undefined);
  const { solved, wasRight } = standingOf(entries, recordAs);
  const sitting = sittingFor({ id, recordAs });

  const marked = markedPartOf(question, answer);
  const verdict = graded?.on === marked ? graded.verdict : undefined;
  const lastAttempt = isCurrent && !isExam ? desk.attempts.at(-1) : undefined;
  const ungraded =
    lastAttempt && !verdict && markedPartOf(question, lastAttempt.answer) === marked && lastAttempt;

  useEffect(() => {
    let isWanted = true;
    const fail = ({ message }: Error) => isWanted && setProblem(message);
    if (!isCurrent)
      callWorker((api) => api.question(id, desk.seed)).then((dealt) => isWanted && setQuestion(dealt), fail);
    else if (ungraded)
      callWorker((api) => api.grade(id, desk.seed, ungraded.answer as Answer)).then(
        (again) => isWanted && setGraded({ on: marked, verdict: again }),
        fail,
      );
    return () => void (isWanted = false);
  }, [id, desk.seed, isCurrent, ungraded, marked]);

  /** One at a time, since what a try is worth depends on what came before it. */
  async function act(action: () => Promise<unknown>) {
    if (isBusy || !isCurrent) return;
    setBusy(true);
    setActed(true);
    setProblem(undefined);
    await action().catch(({ message }: Error) => setProblem(message));
    setBusy(false);
  }

  async function check() {
    const given = await callWorker((api) => api.grade(id, seed, answer));
    await sitting.attempt(question, answer, given);
    if (!isExam || given.status === 'unreadable') setGraded({ on: marked, verdict: given });
  }

  /** With no new numbers there is no other way to earn it, so a slip of the hand must not give the try up. */
  async function reveal() {
    const isOnlyTry = !offersNewNumbers && (await sitting.offer(question)).reason === 'first';
    if (!isOnlyTry || confirm(GIVES_UP)) await sitting.reveal(question);
  }

  const isDebriefed =
    form.kind === 'diagnose' && (desk.attempts.some(({ right }) => right) || (solved && !offersNewNumbers));
  const isWaiting = isBusy || !isCurrent;

  return (
    <form
      className={`task stack ui${form.kind === 'diagnose' ? ' wide' : ''}`}
      method="dialog"
      id={recordAs}
      data-exercise={recordAs.split('/').at(-1)}
      data-restoring={(!isCurrent && !problem) || undefined}
      // After a press, hiding the question would take the focus from the button.
      data-left={(!isCurrent && !problem && !hasActed) || undefined}
      aria-labelledby={`${recordAs}-title`}
      onSubmit={(event) => {
        event.preventDefault();
        void act(check);
      }}
    >
      <header>
        <span className="eyebrow">
          Exercise · tests {question.rubric.map((dimension) => RUBRIC[dimension]).join(', ')}
        </span>
        <span className="note">{solved ? '✓ Solved' : wasRight && 'Worked through'}</span>
      </header>
      <h3 id={`${recordAs}-title`}>{question.title}</h3>
      <Asks question={question} />
      <AnswerField
        key={seed}
        exercise={id}
        question={question}
        answer={answer}
        verdict={verdict}
        isExam={isExam}
        onChange={(changed) => isCurrent && sitting.draft(question, changed)}
      />
      {!isExam && <OfferNote place={{ id, recordAs }} question={question} />}
      <div className="row needs-script">
        <button className="button primary" aria-disabled={isWaiting}>
          {isExam ? 'Give this answer' : form.kind === 'diagnose' ? 'Apply the fix' : 'Check'}
        </button>
        {!isExam && (
          <>
            <button
              type="button"
              className="button quiet"
              disabled={desk.hintsShown >= hints.length}
              onClick={() => isCurrent && sitting.hint(question)}
            >
              {desk.hintsShown > 0 ? 'Another hint' : 'Hint'}
            </button>
            <button
              type="button"
              className="button quiet"
              disabled={desk.solutionShown}
              aria-disabled={isWaiting}
              onClick={() => act(reveal)}
            >
              Solution
            </button>
            {offersNewNumbers && (
              <button
                type="button"
                className="button quiet"
                aria-disabled={isWaiting}
                {...singlePress(() => act(() => sitting.deal(opening.seed + 1)))}
              >
                New numbers
              </button>
            )}
          </>
        )}
      </div>
      <div className="stack" role="status">
        {problem && <p className="problem">{problem}</p>}
        {verdict && <VerdictNote verdict={verdict} isSolved={solved} />}
        {isCurrent &&
          hints.slice(0, desk.hintsShown).map((hint, i) => (
            <p key={i} className="told">
              <b>Hint {i + 1}.</b> <RichText text={hint} />
            </p>
          ))}
        {isCurrent && !isExam && (desk.solutionShown || isDebriefed) && <Solution question={question} />}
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
