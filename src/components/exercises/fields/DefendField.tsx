import { useId } from 'react';
import type { Defence, Settings } from '#grading/exercise.ts';
import { useKept } from '../../kept/use-kept.ts';
import { Bench } from './Bench.tsx';
import { DefenceSheet, describeSettings } from './DefenceSheet.tsx';
import type { Field } from './field.ts';
import { SelfScore } from './SelfScore.tsx';
import { PartFields } from './simple.tsx';

export function DefendField({
  exercise,
  question,
  form,
  answer,
  onChange,
  verdict,
}: Field<'defend', Defence>) {
  const [settings, setSettings] = useKept(`bench:${exercise}:${question.seed}`, form.start, {
    isValid: (kept) => form.controls.every(({ id, names }) => names?.[(kept as Settings | null)?.[id] ?? -1]),
  });
  const group = useId();
  const { runs, cited, citations } = answer;
  const describe = (run: Settings) => describeSettings(form, run);

  function save(run: Defence['runs'][number]) {
    const known = runs.findIndex((other) => describe(other.settings) === describe(run.settings));
    onChange(
      known < 0 ? { ...answer, runs: [...runs, run], cited: runs.length } : { ...answer, cited: known },
    );
  }

  return (
    <>
      <Bench exercise={exercise} seed={question.seed} form={form} settings={settings} onChange={setSettings}>
        {(ran, { checks, notes }) => (
          <div>
            <button
              type="button"
              className="button"
              disabled={describe(ran) !== describe(settings)}
              onClick={() =>
                save({
                  settings: ran,
                  readings: checks.map(({ label, measured }) => `${label} ${measured}`),
                  notes,
                })
              }
            >
              Save this run
            </button>
          </div>
        )}
      </Bench>
      <fieldset className="part">
        <legend>
          {runs.length > 0 ? 'Which run are you defending?' : 'Save a run to begin your defence.'}
        </legend>
        {runs.map((run, i) => (
          <label key={i} className="option">
            <input
              type="radio"
              name={group}
              checked={i === cited}
              onChange={() => onChange({ ...answer, cited: i })}
            />
            <span>
              <b>Run {i + 1}:</b> {run.readings.join('; ')}
              <br />
              <span className="note">{describe(run.settings)}</span>
            </span>
          </label>
        ))}
      </fieldset>
      {runs.length > 0 && (
        <>
          <PartFields
            parts={form.parts}
            answer={citations}
            onChange={(changed) => onChange({ ...answer, citations: changed })}
          />
          <SelfScore
            label="Your covering note, for the reviewer"
            checklist={form.checklist}
            answer={answer}
            onChange={(words) => onChange({ ...answer, ...words })}
          />
        </>
      )}
      {verdict?.status === 'right' && (
        <DefenceSheet question={question} form={form} defence={answer} verdict={verdict} />
      )}
    </>
  );
}
