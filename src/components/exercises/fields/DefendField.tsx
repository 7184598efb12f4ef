import { useId, useState } from 'react';
import type { Defence, Settings } from '#grading/exercise.ts';
import { Table } from '../../charts/Table.tsx';
import { printOnly } from '../../layout/print-only.ts';
import { Bench } from './Bench.tsx';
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
  const [settings, setSettings] = useState(form.start);
  const group = useId();
  const { runs, cited, citations, note, ticked } = answer;
  const describe = (run: Settings) =>
    form.controls
      .map(({ id, label, names }) => `${label.toLowerCase()} ${names?.[run[id]] ?? run[id]}`)
      .join(', ');

  function save(run: Defence['runs'][number]) {
    const known = runs.findIndex((other) => describe(other.settings) === describe(run.settings));
    onChange(
      known < 0 ? { ...answer, runs: [...runs, run], cited: runs.length } : { ...answer, cited: known },
      true,
    );
  }

  return (
    <>
      <Bench exercise={exercise} seed={question.seed} form={form} settings={settings} onChange={setSettings}>
        {(ran, { checks }) => (
          <div>
            <button
              type="button"
              className="button"
              disabled={ran !== settings}
              onClick={() =>
                save({ settings: ran, readings: checks.map(({ label, measured }) => `${label} ${measured}`) })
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
            onChange={(words, keep) => onChange({ ...answer, ...words }, keep)}
          />
        </>
      )}
      {verdict?.status === 'right' && (
        <section className="sheet stack" aria-label="Defence sheet">
          <h4>Defence sheet: {question.title}</h4>
          <Table
            rows={[
              ['Claim', 'Evidence'],
              ['Set-up and sample', describe(runs[cited].settings)],
              ...form.parts.map((part) => [
                part.label,
                part.kind === 'choose'
                  ? part.options.find(({ id }) => id === citations[part.id])?.text
                  : `${citations[part.id]}${/\d\s*$/.test(citations[part.id]) ? ` ${part.unit}` : ''}`,
              ]),
              ...runs.flatMap((run, i) =>
                i === cited ? [] : [[`Also tried: ${describe(run.settings)}`, run.readings.join('; ')]],
              ),
              ...(note ? [[`Note (self-scored ${ticked.length} of ${form.checklist.length})`, note]] : []),
            ]}
          />
          <p className="note">
            Simulated in Latency Lab, and checked against the cited run. Confirm it on real hardware.
          </p>
          <div className="needs-script">
            <button
              type="button"
              className="button"
              onClick={({ currentTarget }) => printOnly(currentTarget.closest('section')!)}
            >
              Print the sheet
            </button>
          </div>
        </section>
      )}
    </>
  );
}
