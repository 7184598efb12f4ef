import type { ColumnChoice, Role, TimeUnit } from '#importers/trace-columns.ts';
import type { Mapping } from '#views/open-file.ts';
import { FileButton } from '../controls/FileButton.tsx';
import { Select } from '../controls/Select.tsx';

const UNITS: [TimeUnit | '', string][] = [
  ['', 'Automatic'],
  ['s', 'Seconds'],
  ['ms', 'Milliseconds'],
  ['us', 'Microseconds'],
  ['ns', 'Nanoseconds'],
];

interface Props {
  mapping: Mapping;
  isOpen: boolean;
  /** Absent after a reload, because a file's text is never kept. */
  file: File | undefined;
  onChange(mapping: Mapping): void;
  onRead(file: File, columns: ColumnChoice): void;
}

export function ColumnChooser({ mapping: { header, columns }, isOpen, file, onChange, onRead }: Props) {
  const choose = (changes: ColumnChoice) => onChange({ header, columns: { ...columns, ...changes } });
  const column = (role: Role, label: string) => (
    <Select
      label={label}
      value={columns[role] ?? ''}
      options={[
        ['', role === 'time' ? 'None' : 'Choose'],
        ...header.map((name): [string, string] => [name, name]),
      ]}
      // One column's unit says nothing of another's.
      onChange={(name) => choose(role === 'time' ? { time: name, timeUnit: undefined } : { [role]: name })}
    />
  );
  return (
    <details open={isOpen}>
      <summary>Choose the columns yourself</summary>
      <div className="fields" style={{ gridTemplateColumns: 'repeat(auto-fit, minmax(8.8rem, 1fr))' }}>
        {column('time', 'Time column')}
        <Select
          label="It counts"
          value={columns.timeUnit ?? ''}
          options={UNITS}
          onChange={(unit) => choose({ timeUnit: unit || undefined })}
        />
        {column('prompt', 'Prompt column')}
        {column('output', 'Answer column')}
      </div>
      <div className="row" style={{ marginTop: '0.6rem' }}>
        {file ? (
          <button
            type="button"
            className="button"
            disabled={!columns.prompt || !columns.output}
            onClick={() => onRead(file, columns)}
          >
            Read it
          </button>
        ) : (
          <>
            <FileButton label="Read the file again" onFiles={([again]) => onRead(again, columns)} />
            <span className="note">Its text was not kept, so other columns need the file once more.</span>
          </>
        )}
      </div>
    </details>
  );
}
