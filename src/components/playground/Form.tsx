import { useState } from 'react';
import type { Scenario, ScenarioInput } from '#engine/scenario.ts';
import { type Field, FIELDS } from '#views/playground/fields.ts';
import type { Lab } from '#views/playground/lab.ts';
import { NumberField } from '../controls/NumberField.tsx';
import { Select } from '../controls/Select.tsx';

const GROUPS = [...new Set(FIELDS.map(({ group }) => group))].sort(
  (a, b) => Number(a.startsWith('More')) - Number(b.startsWith('More')),
);
const COMMON: string[] = ['Traffic', 'Server', 'Targets at p99'];

interface Props {
  lab: Lab;
  /** The last scenario that ran, for the values of what is left blank. */
  filled: Scenario;
  onChange(lab: Lab): void;
  check(scenario: unknown): Promise<unknown>;
}

function JsonEditor({ lab, onChange, check }: Omit<Props, 'filled'>) {
  const [draft, setDraft] = useState<string>();
  const [problem, setProblem] = useState<string>();
  async function apply() {
    try {
      const scenario = JSON.parse(draft!) as ScenarioInput;
      await check(scenario);
      onChange({ ...lab, scenario });
      setDraft(undefined);
      setProblem(undefined);
    } catch (error) {
      setProblem((error as Error).message);
    }
  }
  const isLong = lab.scenario.traffic.kind === 'trace' && lab.scenario.traffic.requests.length > 1000;
  return (
    <details>
      <summary>As JSON: rate changes, faults, custom hardware</summary>
      <textarea
        className="wire"
        aria-label="Scenario JSON"
        rows={14}
        spellCheck={false}
        disabled={isLong}
        value={
          isLong ? 'This trace is too long to edit here.' : (draft ?? JSON.stringify(lab.scenario, null, 1))
        }
        onChange={({ target }) => setDraft(target.value)}
      />
      <button type="button" className="button" disabled={draft === undefined} onClick={apply}>
        Apply
      </button>
      {problem && (
        <p className="problem" role="alert">
          {problem}
        </p>
      )}
    </details>
  );
}

export function Form({ lab, filled, onChange, check }: Props) {
  const { scenario } = lab;

  function input({ id, label, type, options, get, set }: Field) {
    const [own, usual] = [get(scenario), get(filled)];
    const change = (value: Parameters<typeof set>[1]) => onChange({ ...lab, scenario: set(scenario, value) });
    if (type === 'flag') {
      return (
        <label key={id} className="row">
          <input
            type="checkbox"
            checked={Boolean(own ?? usual)}
            onChange={({ target }) => change(target.checked)}
          />{' '}
          {label}
        </label>
      );
    }
    if (options) {
      const value = String(own ?? usual);
      const isListed = options.some(([option]) => option === value);
      return (
        <Select
          key={id}
          label={label}
          value={value}
          onChange={change}
          options={isListed ? options : [[value, value], ...options]}
        />
      );
    }
    const placeholder =
      own === undefined && typeof usual === 'number'
        ? String(usual)
        : id.endsWith('Tokens') && id.startsWith('traffic')
          ? 'varied'
          : 'none';
    return (
      <NumberField
        key={id}
        label={label}
        value={typeof own === 'number' ? own : undefined}
        placeholder={placeholder}
        onChange={change}
      />
    );
  }

  return (
    <div className="stack lab-form">
      {GROUPS.map((group) => {
        const fields = (
          <div className="fields">
            {FIELDS.filter((field) => field.group === group && field.applies(scenario)).map(input)}
            {group === 'Traffic' && scenario.traffic.kind === 'trace' && (
              <NumberField
                label="Replay speed, times"
                value={lab.traceSpeed}
                placeholder="1"
                onChange={(traceSpeed) => onChange({ ...lab, traceSpeed })}
              />
            )}
          </div>
        );
        return COMMON.includes(group) ? (
          <fieldset key={group}>
            <legend className="eyebrow">{group}</legend>
            {fields}
          </fieldset>
        ) : (
          <details key={group}>
            <summary>{group}</summary>
            {fields}
          </details>
        );
      })}
      <JsonEditor lab={lab} onChange={onChange} check={check} />
    </div>
  );
}
