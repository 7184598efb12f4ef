import { useEffect, useState } from 'react';
import { INTERVIEW_MINUTES, questionsAsked, STAGES } from '#content/interview/script.ts';
import { replyTo, SITTINGS } from '#progress/interview.ts';
import { entriesOf } from '#progress/standing.ts';
import { DealtExercise } from '../exercises/DealtExercise.tsx';
import { progressStore, useProgress } from '../progress/use-progress.ts';
import { Scorecard } from './Scorecard.tsx';
import { ScoreYourself } from './ScoreYourself.tsx';
import { singlePress } from '../controls/single-press.ts';

const begin = () =>
  progressStore.record({
    kind: 'deal',
    exercise: SITTINGS,
    revision: 1,
    seed: Math.floor(Math.random() * 2 ** 30),
  });

export function Interview() {
  const { entries } = useProgress();
  const [nowMs, setNowMs] = useState(() => Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNowMs(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const sitting = entriesOf(entries, SITTINGS).at(-1);
  const start = (label: string) => (
    <div className="needs-script">
      <button type="button" className="button primary" {...singlePress(begin)}>
        {label}
      </button>
    </div>
  );
  if (!sitting) return start('Start the clock');

  const { seed } = sitting;
  const endMs = sitting.atMs + INTERVIEW_MINUTES * 60_000;
  const replyOn = (id: string) => replyTo(entries, `${SITTINGS}/${seed}/${id}`, endMs);
  const asked = questionsAsked((id) => replyOn(id).wasRight);
  const { id, stage } = asked.at(-1)!;
  const reply = replyOn(id);
  const isFinished = reply.wasRight !== undefined;

  if (nowMs >= endMs || isFinished) {
    const whole = questionsAsked((each) => replyOn(each).wasRight ?? false);
    return (
      <>
        {!replyOn(whole.at(-1)!.id).attempt && !isFinished && <p role="status">Time is up.</p>}
        <Scorecard
          key={seed}
          asked={whole.map((each) => ({ ...each, reply: replyOn(each.id) }))}
          seed={seed}
        />
        {start('Sit it again, with new numbers')}
      </>
    );
  }
  const secondsLeft = Math.min(INTERVIEW_MINUTES * 60, Math.floor((endMs - nowMs) / 1000));
  const pass = () => progressStore.record({ kind: 'solution', exercise: reply.record, revision: 1, seed });
  return (
    <>
      <div className="row ui">
        <b role="status">
          {stage}: question {asked.length} of {2 * STAGES.length}
        </b>
        <span role="timer">
          {Math.floor(secondsLeft / 60)}:{String(secondsLeft % 60).padStart(2, '0')} left
        </span>
        <button type="button" className="button quiet" hidden={reply.isUnscored} {...singlePress(pass)}>
          I don’t know
        </button>
      </div>
      {reply.isUnscored ? (
        <div className="task stack ui">
          <ScoreYourself key={id} id={id} seed={seed} reply={reply} showsQuestion />
        </div>
      ) : (
        <DealtExercise key={reply.record} id={id} seed={seed} recordAs={reply.record} isExam />
      )}
    </>
  );
}
