import type { Defence, Settings, Verdict } from '#grading/exercise.ts';
import type { Form, PartForm, Question } from '#grading/question.ts';
import { readAmount } from '#grading/typed/read-amount.ts';
import { formatFigure, withUnit } from '#text/format.ts';
import { Table } from '../../charts/Table.tsx';
import { printOnly } from '../../layout/print-only.ts';
import { Checks } from '../Checks.tsx';
import './defence-sheet.css';

export const describeSettings = ({ controls }: Form<'defend'>, settings: Settings) =>
  controls
    .map(({ id, label, names }) => `${label.toLowerCase()} ${names?.[settings[id]] ?? settings[id]}`)
    .join(', ');

/** What the learner gave for a part. Working is shown with what it comes to. */
function claimOf(part: PartForm, given: string) {
  if (part.kind === 'choose') return part.options.find(({ id }) => id === given)?.text;
  const amount = withUnit(formatFigure(readAmount(given, part.unit)), part.unit);
  const working = given.replace(/[=≈][^=≈]*$/, '').trim();
  return /^[\d.,]+\s*[a-z]*$/i.test(working) ? amount : `${working} = ${amount}`;
}

interface Props {
  question: Question;
  form: Form<'defend'>;
  defence: Defence;
  verdict: Verdict;
}

/** A defence that passed, as a page that a reviewer can read without the exercise. */
export function DefenceSheet({ question, form, defence, verdict }: Props) {
  const { runs, cited, citations, note, ticked } = defence;
  const [names = [], values = []] = question.table ?? [];
  const others = runs.filter((_, i) => i !== cited);
  return (
    <section className="sheet stack" aria-label="Defence sheet">
      <h4>Defence sheet: {question.title}</h4>
      <Table
        rows={[
          ['Claim', 'Evidence'],
          ...names.map((name, i) => [name, values[i]]),
          ['Set-up and sample', describeSettings(form, runs[cited].settings)],
          ...form.parts.map((part) => [part.label.replace(/:$/, ''), claimOf(part, citations[part.id])]),
        ]}
      />
      <h5>What was checked</h5>
      <Checks checks={verdict.details!.slice(0, -form.parts.length)} />
      {others.length > 0 && (
        <Table
          rows={[
            ['Also tried', 'Result, in one run'],
            ...others.map(({ settings, readings, notes = [] }) => [
              describeSettings(form, settings),
              [`${readings.join('; ')}.`, ...notes].join(' '),
            ]),
          ]}
        />
      )}
      {note && (
        <>
          <h5>
            Covering note (self-scored {ticked.length} of {form.checklist.length})
          </h5>
          <p className="covering-note">{note}</p>
        </>
      )}
      <p className="note">
        Simulated in Latency Lab. int8 and int4 speeds are extrapolated. Confirm it on real hardware.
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
  );
}
