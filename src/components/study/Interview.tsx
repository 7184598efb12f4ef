import { useEffect, useState } from 'react';
import { INTERVIEW_MINUTES, questionsAsked, STAGES } from '#content/interview/script.ts';
import { entriesOf } from '#progress/standing.ts';
import { DealtExercise } from '../exercises/DealtExercise.tsx';
import { progressStore, useProgress } from '../progress/use-progress.ts';
import { Scorecard } from './Scorecard.tsx';

/** All its state is in the progress record: the last `deal` under this name starts an interview. */
const SITTINGS = 'interview';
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
      <button type="button" className="button primary" onClick={begin}>
        {label}
      </button>
    </div>
  );
  if (!sitting) return start('Start the clock');

  const endMs = sitting.atMs + INTERVIEW_MINUTES * 60_000;
  const nameOf = (id: string) => `${SITTINGS}/${sitting.seed}/${id}`;
  // A pass is stored as giving up on the question.
  const replyTo = (id: string) =>
    entriesOf(entries, nameOf(id)).find(
      ({ kind, atMs }) => (kind === 'attempt' || kind === 'solution') && atMs <= endMs,
    );
  const wasRight = (id: string) =>
    replyTo(id) && replyTo(id)!.kind === 'attempt' && (replyTo(id) as { right: boolean }).right;
  const asked = questionsAsked(wasRight);
  const { id, stage } = asked.at(-1)!;

  if (nowMs >= endMs || replyTo(id)) {
    const whole = questionsAsked((each) => wasRight(each) ?? false).map((each) => ({
      ...each,
      answer: (replyTo(each.id) as { answer?: unknown } | undefined)?.answer,
    }));
    return (
      <>
        {!replyTo(id) && <p role="status">Time is up.</p>}
        <Scorecard key={sitting.seed} asked={whole} seed={sitting.seed} />
        {start('Sit it again, with new numbers')}
      </>
    );
  }
  const secondsLeft = Math.min(INTERVIEW_MINUTES * 60, Math.floor((endMs - nowMs) / 1000));
  return (
    <>
      <div className="row ui">
        <b role="status">
          {stage}: question {asked.length} of {2 * STAGES.length}
        </b>
        <span role="timer">
          {Math.floor(secondsLeft / 60)}:{String(secondsLeft % 60).padStart(2, '0')} left
        </span>
        <button
          type="button"
          className="button quiet"
          onClick={() =>
            progressStore.record({ kind: 'solution', exercise: nameOf(id), revision: 1, seed: sitting.seed })
          }
        >
          I don’t know
        </button>
      </div>
      <DealtExercise key={nameOf(id)} id={id} seed={sitting.seed} recordAs={nameOf(id)} isExam />
    </>
  );
}
