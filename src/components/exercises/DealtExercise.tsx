import { Suspense, useEffect, useState } from 'react';
import type { Question } from '#grading/question.ts';
import { callWorker } from '#worker/client.ts';
import { type CardProps, ExerciseCard } from './ExerciseCard.tsx';

export function useQuestion(id: string, seed: number): Question | Error | undefined {
  const [dealt, setDealt] = useState<{ id: string; seed: number; outcome: Question | Error }>();
  useEffect(() => {
    let isWanted = true;
    const settle = (outcome: Question | Error) => isWanted && setDealt({ id, seed, outcome });
    callWorker((api) => api.question(id, seed)).then(settle, settle);
    return () => void (isWanted = false);
  }, [id, seed]);
  return dealt?.id === id && dealt.seed === seed ? dealt.outcome : undefined;
}

/** An exercise that is chosen in the browser, so that its question cannot be in the page. */
export function DealtExercise({ seed, ...card }: Omit<CardProps, 'opening'> & { seed: number }) {
  const question = useQuestion(card.id, seed);
  if (question instanceof Error)
    return (
      <p className="problem ui" role="alert">
        {question.message}
      </p>
    );
  const waiting = <div className="task" style={{ minHeight: '16rem' }} />;
  return question ? (
    <Suspense fallback={waiting}>
      <ExerciseCard {...card} opening={question} />
    </Suspense>
  ) : (
    waiting
  );
}
