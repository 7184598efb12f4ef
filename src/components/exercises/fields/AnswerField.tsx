import { lazy } from 'react';
import type { Answer, Defence, Settings, Words } from '#grading/exercise.ts';
import type { Question } from '#grading/question.ts';
import { Bench } from './Bench.tsx';
import type { Field } from './field.ts';
import { OrderField } from './OrderField.tsx';
import { PartFields, SimpleField } from './simple.tsx';

// Few chapters have these, and each has a budget for scripts.
const DefendField = lazy(async () => ({ default: (await import('./DefendField.tsx')).DefendField }));
const AlertField = lazy(async () => ({ default: (await import('./AlertField.tsx')).AlertField }));
const DiagnoseField = lazy(async () => ({ default: (await import('./DiagnoseField.tsx')).DiagnoseField }));
const SelfScore = lazy(async () => ({ default: (await import('./SelfScore.tsx')).SelfScore }));

function blankAnswer(form: Question['form']): Answer {
  if (form.kind === 'order') return form.items.map(({ id }) => id);
  if (form.kind === 'explain') return { note: '', ticked: [] };
  if (form.kind === 'defend') return { runs: [], cited: 0, citations: {}, note: '', ticked: [] };
  if ('start' in form) return form.start;
  return 'parts' in form ? Object.fromEntries(form.parts.map(({ id }) => [id, ''])) : '';
}

const shapeOf = (answer: unknown): string =>
  answer && typeof answer === 'object'
    ? String(
        (Array.isArray(answer)
          ? [...answer]
          : Object.entries(answer).map(([key, value]) => key + typeof value)
        ).sort(),
      )
    : typeof answer;

/** A stored answer may have been edited by hand, so one of the wrong shape gives way to a blank. */
export function answerOrBlank(form: Question['form'], stored: unknown): Answer {
  const blank = blankAnswer(form);
  return shapeOf(stored) === shapeOf(blank) ? (stored as Answer) : blank;
}

export function AnswerField({ answer, ...field }: Omit<Field<never, Answer>, 'form'>) {
  const { exercise, question, onChange } = field;
  const { form, seed } = question;
  switch (form.kind) {
    case 'estimate':
    case 'choose':
      return <SimpleField form={form} answer={answer as string} onChange={onChange} />;
    case 'order':
      return <OrderField {...field} form={form} answer={answer as string[]} />;
    case 'explain':
      return (
        <SelfScore
          label="Say it aloud, then note your main points"
          checklist={field.isExam ? [] : form.checklist}
          answer={answer as Words}
          onChange={onChange}
        />
      );
    case 'chain':
      return <PartFields parts={form.parts} answer={answer as Record<string, string>} onChange={onChange} />;
    case 'tune':
      return (
        <Bench
          exercise={exercise}
          seed={seed}
          form={form}
          settings={answer as Settings}
          onChange={onChange}
        />
      );
    case 'alert':
      return <AlertField {...field} form={form} answer={answer as Settings} />;
    case 'diagnose':
      return <DiagnoseField {...field} form={form} answer={answer as Record<string, string>} />;
    case 'defend':
      return <DefendField {...field} form={form} answer={answer as Defence} />;
  }
}
