// What an exercise's card tells the learner.
import { lazy, Suspense } from 'react';
import type { Verdict } from '#grading/exercise.ts';
import type { Question } from '#grading/question.ts';
import { href } from '../layout/href.ts';
import { Checks } from './Checks.tsx';
import { RichText } from './RichText.tsx';

const Panels = lazy(async () => ({ default: (await import('../charts/Panels.tsx')).Panels }));

const HEADLINES = { right: '✓ Right.', wrong: '✕ Not yet.', unreadable: 'Not counted as an attempt.' };

export function VerdictNote({ verdict, isSolved }: { verdict: Verdict; isSolved: boolean }) {
  const { status, feedback, details, panels } = verdict;
  return (
    <div
      className="told stack"
      data-verdict={status}
      data-idea={{ right: 'ink', wrong: 'fail', unreadable: 'muted' }[status]}
    >
      <p>
        <b className="idea">{isSolved && status === 'wrong' ? '✕ Not this time.' : HEADLINES[status]}</b>{' '}
        <RichText text={feedback} />
      </p>
      {details && <Checks checks={details} />}
      <Suspense>{panels && <Panels panels={panels} />}</Suspense>
    </div>
  );
}

export function Solution({ question: { form, solution } }: { question: Question }) {
  if (form.kind !== 'diagnose')
    return (
      <p className="told">
        <b>Solution.</b> <RichText text={solution} />
      </p>
    );
  return (
    <div className="told stack" data-debrief>
      <p>
        <b>Debrief.</b> <RichText text={solution} />
      </p>
      <p className="row">
        {form.links.map(({ text, url }) => (
          <a key={url} href={url.startsWith('/') ? href(url as `/${string}`) : url}>
            {text}
          </a>
        ))}
      </p>
    </div>
  );
}
