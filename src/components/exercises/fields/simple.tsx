import { useId } from 'react';
import { formatAmount } from '#grading/grade-estimate.ts';
import type { PartForm, Question } from '#grading/question.ts';
import { describeTolerance } from '#grading/tolerance.ts';
import { readAmount } from '#grading/typed/read-amount.ts';
import type { UnitId } from '#grading/units.ts';
import { InputError } from '#text/input-error.ts';
import { RichText } from '../RichText.tsx';

interface Props {
  form: Extract<Question['form'], { kind: 'estimate' | 'choose' }>;
  /** Shown only for a part of a larger exercise. */
  label?: string;
  answer: string;
  onChange(answer: string): void;
}

/** What a sum, or an amount in other units, comes to. A slip in its units is then seen before it costs the try. */
function readingOf(text: string, unit: UnitId): string {
  if (/^\s*\d*\s*$/.test(text)) return '';
  try {
    return `Read as ${formatAmount(readAmount(text, unit), unit)}`;
  } catch (error) {
    // It may be half typed. Check says what is wrong.
    if (error instanceof InputError) return '';
    throw error;
  }
}

export function SimpleField({ form, label, answer, onChange }: Props) {
  const group = useId();
  const asks = label ? <RichText text={label} /> : <span className="unseen">Your answer</span>;
  if (form.kind === 'choose') {
    return (
      <fieldset className="part">
        <legend>{asks}</legend>
        {form.options.map(({ id, text }) => (
          <label key={id} className="option">
            <input
              type="radio"
              name={group}
              value={id}
              checked={id === answer}
              onChange={() => onChange(id)}
            />
            <span>
              <RichText text={text} />
            </span>
          </label>
        ))}
      </fieldset>
    );
  }
  return (
    <div className="part">
      <label htmlFor={group}>{asks}</label>
      <div className="row">
        <input
          id={group}
          type="text"
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          aria-describedby={`${group}-unit`}
          value={answer}
          onChange={({ target }) => onChange(target.value)}
        />
        <span id={`${group}-unit`}>
          {form.unit}{' '}
          <span className="note">
            {describeTolerance(form)}
            {!label && '; sums and other units are fine'}
          </span>
        </span>
      </div>
      <span className="note reading">{readingOf(answer, form.unit)}</span>
    </div>
  );
}

type Texts = Record<string, string>;

export function PartFields({
  parts,
  answer,
  onChange,
}: {
  parts: PartForm[];
  answer: Texts;
  onChange(answer: Texts): void;
}) {
  return parts.map((part) => (
    <SimpleField
      key={part.id}
      form={part}
      label={part.label}
      answer={String(answer[part.id] ?? '')}
      onChange={(text) => onChange({ ...answer, [part.id]: text })}
    />
  ));
}
