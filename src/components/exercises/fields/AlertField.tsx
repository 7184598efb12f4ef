import type { Settings } from '#grading/exercise.ts';
import { PanelChart } from '../../charts/Panels.tsx';
import { Select } from '../../controls/Select.tsx';
import { download } from '../../layout/download.ts';
import { Bench } from './Bench.tsx';
import type { Field } from './field.ts';

export function AlertField({ exercise, question, form, answer, onChange }: Field<'alert', Settings>) {
  const knobs = (
    <div className="rules">
      {form.controls.map(({ id, label, names }) => (
        <Select
          key={id}
          label={label}
          value={String(answer[id])}
          options={names!.map((name, i) => [String(i), name])}
          onChange={(index) => onChange({ ...answer, [id]: Number(index) })}
        />
      ))}
    </div>
  );
  return (
    <Bench
      exercise={exercise}
      seed={question.seed}
      form={form}
      settings={answer}
      onChange={onChange}
      knobs={knobs}
    >
      {(_, { panels, files, notes }) => (
        <>
          {panels.map((panel) => (
            <PanelChart key={panel.id} panel={panel} heightPx={60} />
          ))}
          {files.length > 0 && (
            <div className="row needs-script">
              Prometheus rules for
              {files.map(({ label, name, text }) => (
                <button
                  key={name}
                  type="button"
                  className="button"
                  disabled={!text}
                  onClick={() => download(name, text)}
                >
                  {label}
                </button>
              ))}
            </div>
          )}
          {notes?.map((note) => (
            <p key={note} className="note">
              {note}
            </p>
          ))}
        </>
      )}
    </Bench>
  );
}
