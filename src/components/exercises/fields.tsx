// One input for each kind of exercise. Each edits an answer and knows nothing of grading.
import { useEffect, useState } from 'react';
import { describeCheck } from '#grading/describe-check.ts';
import type { Answer, Settings } from '#grading/exercise.ts';
import type { Form, Question } from '#grading/question.ts';
import { formatPercent } from '#text/format.ts';
import { Slider, steps } from '../controls/Slider.tsx';
import { useView } from '../widgets/use-view.ts';
import { Checks } from './Checks.tsx';
import { Options } from './Options.tsx';
import { RichText } from './RichText.tsx';

interface Field<Kind extends Question['form']['kind'], Value> {
  form: Form<Kind>;
  answer: Value;
  onChange(answer: Value): void;
}

function EstimateField({ form, answer, onChange }: Field<'estimate', string>) {
  return (
    <div>
      <label className="row">
        <span className="unseen">Your answer in</span>
        <input
          type="text"
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          value={answer}
          onChange={({ target }) => onChange(target.value)}
        />
        {form.unit}
      </label>
      <p className="note" style={{ marginTop: '0.4rem' }}>
        Within {formatPercent(form.tolerance)} passes. You can type a sum, or use other units.
      </p>
    </div>
  );
}

function OrderField({ form, answer, onChange }: Field<'order', string[]>) {
  const [announcement, announce] = useState('');
  function move(from: number, to: number) {
    if (to < 0 || to >= answer.length) return;
    onChange(answer.with(from, answer[to]).with(to, answer[from]));
    announce(`Moved to place ${to + 1} of ${answer.length}`);
  }
  return (
    <>
      <ol className="ranked">
        {answer.map((id, place) => {
          const { text } = form.items.find((item) => item.id === id)!;
          return (
            <li key={id} className="option" data-item={id}>
              <b>{place + 1}</b>
              <span>
                <RichText text={text} />
              </span>
              <button
                type="button"
                className="button"
                aria-label={`Move up: ${text}`}
                aria-disabled={place === 0}
                onClick={() => move(place, place - 1)}
              >
                ↑
              </button>
              <button
                type="button"
                className="button"
                aria-label={`Move down: ${text}`}
                aria-disabled={place === answer.length - 1}
                onClick={() => move(place, place + 1)}
              >
                ↓
              </button>
            </li>
          );
        })}
      </ol>
      <span className="unseen" aria-live="polite">
        {announcement}
      </span>
    </>
  );
}

function TuneField({
  form,
  answer,
  onChange,
  exercise,
  seed,
}: Field<'tune', Settings> & { exercise: string; seed: number }) {
  const { frame, controls, set, problem } = useView('practice', {
    params: { exercise, seed, settings: form.start },
    frame: form.checks,
  });
  useEffect(() => {
    if (!problem && controls.settings !== answer) set({ settings: answer });
  });
  return (
    <>
      <div className="controls">
        {form.controls.map(({ id, label, min, max, step }) => (
          <Slider
            key={id}
            label={label}
            value={answer[id]}
            stops={steps(min, max, step)}
            onChange={(value) => onChange({ ...answer, [id]: value })}
          />
        ))}
      </div>
      <div aria-live="polite" data-practice>
        <p className="note">{problem ?? form.practiceLabel}</p>
        <Checks checks={frame.map(describeCheck)} />
      </div>
    </>
  );
}

function blankAnswer(form: Question['form']): Answer {
  return form.kind === 'order' ? form.items.map(({ id }) => id) : form.kind === 'tune' ? form.start : '';
}

/** A stored answer may have been edited by hand, so one of the wrong shape gives way to a blank. */
export function answerOrBlank(form: Question['form'], stored: Answer | undefined): Answer {
  const blank = blankAnswer(form);
  const shape = (answer?: Answer) =>
    typeof answer === 'object'
      ? (Array.isArray(answer) ? answer.toSorted() : Object.keys(answer).sort()).join()
      : typeof answer;
  return shape(stored) === shape(blank) ? stored! : blank;
}

interface Props {
  exercise: string;
  question: Question;
  answer: Answer;
  onChange(answer: Answer): void;
}

export function AnswerField({ exercise, question: { form, seed }, answer, onChange }: Props) {
  switch (form.kind) {
    case 'estimate':
      return <EstimateField form={form} answer={answer as string} onChange={onChange} />;
    case 'choose':
      return <Options options={form.options} chosen={answer as string} onChange={onChange} />;
    case 'order':
      return <OrderField form={form} answer={answer as string[]} onChange={onChange} />;
    case 'tune':
      return (
        <TuneField
          form={form}
          answer={answer as Settings}
          onChange={onChange}
          exercise={exercise}
          seed={seed}
        />
      );
  }
}
