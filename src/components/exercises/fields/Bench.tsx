import { type ReactNode, useEffect } from 'react';
import { describeCheck } from '#grading/describe-check.ts';
import type { Control, Settings } from '#grading/exercise.ts';
import type { Form } from '#grading/question.ts';
import { Segmented } from '../../controls/Segmented.tsx';
import { Slider, steps } from '../../controls/Slider.tsx';
import { useView } from '../../widgets/use-view.ts';
import { Checks } from '../Checks.tsx';

function Knob({
  control: { label, min, max, step, names },
  value,
  onChange,
}: {
  control: Control;
  value: number;
  onChange(value: number): void;
}) {
  return names && names.length <= 4 ? (
    <Segmented
      label={label}
      options={{ ...names } as object}
      value={String(value)}
      onChange={(index) => onChange(Number(index))}
    />
  ) : (
    <Slider
      label={label}
      value={value}
      stops={steps(min, max, step)}
      onChange={onChange}
      format={(stop) => names?.[stop] ?? String(stop)}
    />
  );
}

interface Props {
  exercise: string;
  seed: number;
  form: Pick<Form<'tune'>, 'controls' | 'start' | 'practice' | 'practiceLabel'>;
  settings: Settings;
  onChange(settings: Settings): void;
  /** Given the latest practice run, which may trail the controls by a moment. */
  children?(settings: Settings, practice: Form<'tune'>['practice']): ReactNode;
  /** In place of the usual sliders. */
  knobs?: ReactNode;
}

/** Controls, with a practice run that follows them. */
export function Bench({ exercise, seed, form, settings, onChange, children, knobs }: Props) {
  const { params, frame, controls, set, problem } = useView('practice', {
    params: { exercise, seed, settings: form.start },
    frame: form.practice,
  });
  useEffect(() => {
    if (!problem && controls.settings !== settings) set({ settings });
  });
  return (
    <>
      {knobs ?? (
        <div className="controls">
          {form.controls.map((control) => (
            <Knob
              key={control.id}
              control={control}
              value={settings[control.id]}
              onChange={(value) => onChange({ ...settings, [control.id]: value })}
            />
          ))}
        </div>
      )}
      <div aria-live="polite" data-practice>
        <p className="note">{problem ?? form.practiceLabel}</p>
        <Checks checks={frame.checks.map(describeCheck)} />
      </div>
      {children?.(params.settings, frame)}
    </>
  );
}
