import { mean } from 'd3-array';
import { useEffect, useState } from 'react';
import type { Question } from '#grading/question.ts';
import { type Dimension, RUBRIC } from '#grading/rubric.ts';
import { formatPercent } from '#text/format.ts';
import { callWorker } from '#worker/client.ts';
import { Table } from '../charts/Table.tsx';
import { RichText } from '../exercises/RichText.tsx';

export interface Asked {
  id: string;
  stage: string;
  answer: unknown;
}

async function mark({ id, stage, answer }: Asked, seed: number) {
  const question: Question = await callWorker((api) => api.question(id, seed));
  const verdict =
    answer === undefined ? undefined : await callWorker((api) => api.grade(id, seed, answer as string));
  return {
    id,
    stage,
    question,
    verdict,
    credit: verdict?.credit ?? Number(verdict?.status === 'right'),
    isSelfScored: question.form.kind === 'explain',
  };
}

export function Scorecard({ asked, seed }: { asked: Asked[]; seed: number }) {
  const [marked, setMarked] = useState<Awaited<ReturnType<typeof mark>>[]>();
  const [answers] = useState(asked);
  useEffect(() => void Promise.all(answers.map((each) => mark(each, seed))).then(setMarked), [answers, seed]);
  if (!marked) return null;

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
      {marked.map(({ id, stage, question, verdict, credit, isSelfScored }) => (
        <section key={id} className="task stack ui">
          <header>
            <span className="eyebrow">{stage}</span>
            <span className="note">
              {verdict ? `${formatPercent(credit)}${isSelfScored ? ', self-scored' : ''}` : 'Not answered'}
            </span>
          </header>
          <p className="asks">
            <RichText text={question.prompt} />
          </p>
          {verdict && (
            <p>
              {verdict.feedback} {!isSelfScored && verdict.details?.find(({ met }) => !met)?.text}
            </p>
          )}
          <p className="told">
            <b>Model answer.</b> <RichText text={question.solution} />
          </p>
        </section>
      ))}
    </>
  );
}
