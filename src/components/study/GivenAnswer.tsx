import type { ReactNode } from 'react';
import type { Settings, Words } from '#grading/exercise.ts';
import type { PartForm, Question } from '#grading/question.ts';
import { answerOrBlank } from '../exercises/fields/AnswerField.tsx';
import { RichText } from '../exercises/RichText.tsx';

function wordsOf(form: Question['form'] | PartForm, answer: unknown): ReactNode {
  switch (form.kind) {
    case 'estimate':
      // A bare number was given in the box's own unit.
      return /^[\d.,\s]+$/.test(String(answer)) ? `${answer} ${form.unit}` : String(answer);
    case 'choose':
      return <RichText text={form.options.find(({ id }) => id === answer)?.text ?? ''} />;
    case 'explain':
      return (answer as Words).note;
    case 'tune':
      return form.controls
        .map(({ id, label, names }) => {
          const value = (answer as Settings)[id];
          return `\n${label}: ${names?.[value] ?? value}`;
        })
        .join('');
    case 'chain':
      return form.parts.map((part) => (
        <span key={part.id}>
          {'\n'}
          <RichText text={part.label} />{' '}
          <b>{wordsOf(part, (answer as Record<string, string>)[part.id]) || '–'}</b>
        </span>
      ));
  }
}

/** An answer to one of the interview's questions, in the candidate's words or the chosen option's. */
export function GivenAnswer({
  label,
  form,
  answer,
}: {
  label: string;
  form: Question['form'];
  answer: unknown;
}) {
  return (
    <p data-given style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
      <b>{label}:</b> {wordsOf(form, answerOrBlank(form, answer))}
    </p>
  );
}
