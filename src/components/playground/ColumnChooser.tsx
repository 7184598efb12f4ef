import { useState } from 'react';
import type { ColumnChoice } from '#importers/trace-columns.ts';
import { Select } from '../controls/Select.tsx';

export function ColumnChooser({
  header,
  isOpen,
  onChoose,
}: {
  header: string[];
  isOpen: boolean;
  onChoose(columns: ColumnChoice): void;
}) {
  const [choice, setChoice] = useState<ColumnChoice>({ time: '', prompt: '', output: '' });
  const names = [...new Set(header.slice(0, 200))]
    .filter(Boolean)
    .map((name): [string, string] => [name, name.slice(0, 40)]);
  const column = (key: 'time' | 'prompt' | 'output', label: string) => (
    <Select
      label={label}
      value={choice[key] ?? ''}
      options={[['', key === 'time' ? 'None' : 'Choose'], ...names]}
      onChange={(name) => setChoice({ ...choice, [key]: name })}
    />
  );
  return (
    <details open={isOpen}>
      <summary>Choose the columns yourself</summary>
      <div className="fields">
        {column('time', 'Time column')}
        <Select
          label="It counts"
          value={choice.timeUnit ?? ''}
          options={[
            ['', 'Dates, or as named'],
            ['s', 'Seconds'],
            ['ms', 'Milliseconds'],
          ]}
          onChange={(unit) => setChoice({ ...choice, timeUnit: unit || undefined })}
        />
        {column('prompt', 'Prompt column')}
        {column('output', 'Answer column')}
        <button
          type="button"
          className="button"
          disabled={!choice.prompt || !choice.output}
          onClick={() => onChoose(choice)}
        >
          Read it
        </button>
      </div>
    </details>
  );
}
