import { Panels } from '../../charts/Panels.tsx';
import { Select } from '../../controls/Select.tsx';
import { Toggles } from '../../controls/Toggles.tsx';
import { useKept } from '../../kept/use-kept.ts';
import type { Field } from './field.ts';
import { PartFields } from './simple.tsx';

const MOST_RADIO_BUTTONS = 6;

export function DiagnoseField({
  exercise,
  question,
  form,
  answer,
  onChange,
}: Field<'diagnose', Record<string, string>>) {
  const [open, setOpen] = useKept(`panels:${exercise}:${question.seed}`, form.open, {
    isValid: (ids) => Array.isArray(ids) && ids.every((id) => form.panels.some((panel) => panel.id === id)),
  });
  return (
    <>
      {form.open.length < form.panels.length && (
        <Toggles
          label="Open the panels that you would look at"
          value={open}
          onChange={setOpen}
          options={form.panels.map(({ id, title }) => [id, title])}
        />
      )}
      <Panels panels={open.map((id) => form.panels.find((panel) => panel.id === id)!)} />
      {form.parts.map((part) =>
        part.kind === 'choose' && part.options.length > MOST_RADIO_BUTTONS ? (
          <Select
            key={part.id}
            label={part.label}
            value={answer[part.id]}
            options={[
              ['', 'Choose'],
              ...part.options
                // Evidence is what the learner has looked at.
                .filter(({ id }) => part.id !== 'evidence' || open.includes(id) || id === answer.evidence)
                .map(({ id, text }): [string, string] => [id, text])
                .sort((a, b) => (a[1] < b[1] ? -1 : 1)),
            ]}
            onChange={(id) => onChange({ ...answer, [part.id]: id })}
          />
        ) : (
          <PartFields key={part.id} parts={[part]} answer={answer} onChange={onChange} />
        ),
      )}
    </>
  );
}
