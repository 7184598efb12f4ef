import { useState } from 'react';
import type { Words } from '#grading/exercise.ts';
import type { Reply } from '#progress/interview.ts';
import { callWorker } from '#worker/client.ts';
import { Asks } from '../exercises/Asks.tsx';
import { useQuestion } from '../exercises/DealtExercise.tsx';
import { Checklist } from '../exercises/fields/SelfScore.tsx';
import { useKept } from '../kept/use-kept.ts';
import { progressStore } from '../progress/use-progress.ts';
import { GivenAnswer } from './GivenAnswer.tsx';
import { singlePress } from '../controls/single-press.ts';

interface Props {
  id: string;
  seed: number;
  reply: Reply;
  /** With the question and the answer above it. */
  showsQuestion?: boolean;
}

/** The checklist for a spoken answer, which is shown only once that answer has been given. */
export function ScoreYourself({ id, seed, reply: { record, attempt }, showsQuestion }: Props) {
  const question = useQuestion(id, seed);
  const [ticked, setTicked, { forget }] = useKept<number[]>(`ticked:${record}`, []);
  const [problem, setProblem] = useState<string>();
  if (question instanceof Error) return <p className="problem">{question.message}</p>;
  if (question?.form.kind !== 'explain') return null;

  const score = async () => {
    const answer = { note: (attempt!.answer as Words).note, ticked };
    const { status, credit } = await callWorker((api) => api.grade(id, seed, answer));
    const { revision, keyprint } = question;
    const right = status === 'right';
    progressStore.record({
      kind: 'attempt',
      exercise: record,
      revision,
      seed,
      keyprint,
      answer,
      right,
      credit,
    });
    forget();
  };
  return (
    <>
      {showsQuestion && (
        <>
          <Asks question={question} />
          <GivenAnswer label="You said" form={question.form} answer={attempt!.answer} />
        </>
      )}
      <fieldset className="part">
        <legend>Now score it. Tick each point that you made.</legend>
        <Checklist points={question.form.checklist} ticked={ticked} onChange={setTicked} />
      </fieldset>
      {problem && <p className="problem">{problem}</p>}
      <div>
        <button
          type="button"
          className="button primary"
          {...singlePress(() => score().catch(({ message }: Error) => setProblem(message)))}
        >
          Record {ticked.length} of {question.form.checklist.length}
        </button>
      </div>
    </>
  );
}
