import { mean } from 'd3-array';
import { useEffect, useState } from 'react';
import type { Answer } from '#grading/exercise.ts';
import { type Dimension, RUBRIC } from '#grading/rubric.ts';
import type { Reply } from '#progress/interview.ts';
import { formatPercent } from '#text/format.ts';
import { callWorker } from '#worker/client.ts';
import { Table } from '../charts/Table.tsx';
import { Asks } from '../exercises/Asks.tsx';
import { Checks } from '../exercises/Checks.tsx';
import { RichText } from '../exercises/RichText.tsx';
import { GivenAnswer } from './GivenAnswer.tsx';
import { ScoreYourself } from './ScoreYourself.tsx';

interface Asked {
  id: string;
  stage: string;
  reply: Reply;
}

async function mark(asked: Asked, seed: number) {
  const { attempt, isUnscored } = asked.reply;
  const question = await callWorker((api) => api.question(asked.id, seed));
  const print = attempt?.keyprint === undefined ? 'fingerprint' : 'keyprint';
  const hasChanged =
    attempt !== undefined && (attempt.revision !== question.revision || attempt[print] !== question[print]);
  const verdict =
    attempt && !isUnscored && !hasChanged
      ? await callWorker((api) => api.grade(asked.id, seed, attempt.answer as Answer))
      : undefined;
  return {
    ...asked,
    question,
    verdict,
    hasChanged,
    // The mark given on the day stands.
    credit: isUnscored ? undefined : (attempt?.credit ?? Number(attempt?.right ?? false)),
    isSelfScored: question.form.kind === 'explain',
  };
}
type Marked = Awaited<ReturnType<typeof mark>>;

function standingOf({ reply, credit, isSelfScored }: Marked): string {
  if (credit === undefined) return 'Not scored yet';
  if (!reply.attempt) return reply.isPassed ? 'You did not know' : 'Not answered';
  return formatPercent(credit) + (isSelfScored ? ', self-scored' : '');
}

function Review({ marked, seed }: { marked: Marked; seed: number }) {
  const { id, stage, reply, question, verdict, hasChanged } = marked;
  const answer = reply.attempt?.answer ?? reply.draft;
  // A spoken question's checklist is its model answer.
  const showsChecklist = marked.isSelfScored && (verdict || reply.isUnscored);
  return (
    <section className="task stack ui">
      <header>
        <span className="eyebrow">{stage}</span>
        <span className="note">{standingOf(marked)}</span>
      </header>
      <Asks question={question} />
      {hasChanged && (
        <p className="note">
          This question has been changed since you answered it, so it may read differently. Your mark stands.
        </p>
      )}
      {answer !== undefined && (
        <GivenAnswer
          label={reply.attempt ? 'Your answer' : 'Written, but not given'}
          form={question.form}
          answer={answer}
        />
      )}
      {reply.isUnscored && <ScoreYourself id={id} seed={seed} reply={reply} />}
      {verdict && (
        <p>
          <RichText text={verdict.feedback} />
        </p>
      )}
      {verdict?.details && <Checks checks={verdict.details} />}
      {!showsChecklist && (
        <p className="told">
          <b>Model answer.</b> <RichText text={question.solution} />
        </p>
      )}
    </section>
  );
}

export function Scorecard({ asked, seed }: { asked: Asked[]; seed: number }) {
  const [marked, setMarked] = useState<Marked[] | Error>();
  const askedText = JSON.stringify(asked);
  useEffect(() => {
    let isWanted = true;
    const settle = (outcome: Marked[] | Error) => isWanted && setMarked(outcome);
    Promise.all((JSON.parse(askedText) as Asked[]).map((each) => mark(each, seed))).then(settle, settle);
    return () => void (isWanted = false);
  }, [askedText, seed]);
  if (!marked) return <p className="note">Marking…</p>;
  if (marked instanceof Error) return <p className="problem ui">{marked.message}</p>;

  const score = (dimension: Dimension, isSelfScored: boolean) => {
    const share = mean(
      marked.filter((each) => each.isSelfScored === isSelfScored && each.question.rubric.includes(dimension)),
      ({ credit }) => credit,
    );
    return share === undefined ? '–' : formatPercent(share);
  };
  return (
    <>
      <h2>Your scorecard</h2>
      <Table
        rows={[
          ['Dimension', 'Graded', 'Self-scored'],
          ...(Object.keys(RUBRIC) as Dimension[]).map((dimension) => [
            RUBRIC[dimension],
            score(dimension, false),
            score(dimension, true),
          ]),
        ]}
      />
      {marked.map((each) => (
        <Review key={each.id} marked={each} seed={seed} />
      ))}
    </>
  );
}
