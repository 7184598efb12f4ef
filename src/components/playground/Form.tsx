import { withChanges } from '#advice/changes.ts';
import type { Scenario } from '#engine/scenario.ts';
import { gpuNamed, modelNamed } from '#engine/server/deployment.ts';
import { isCalibrated } from '#views/playground/describe.ts';
import { type Field, FIELDS } from '#views/playground/fields.ts';
import type { Lab } from '#views/playground/lab.ts';
import { type SetAside, switchKinds } from '#views/playground/set-aside.ts';
import { NumberField } from '../controls/NumberField.tsx';
import { Select } from '../controls/Select.tsx';
import { useKept } from '../kept/use-kept.ts';
import { JsonEditor } from './JsonEditor.tsx';

const GROUPS = [...new Set(FIELDS.map(({ group }) => group))].sort(
  (a, b) => Number(a.startsWith('More')) - Number(b.startsWith('More')),
);
const COMMON: string[] = ['Traffic', 'Server', 'Targets at p99'];

interface Props {
  lab: Lab;
  /** The last scenario that ran, for the values of what is left blank. */
  filled: Scenario;
  onChange(lab: Lab, isTyped?: boolean): void;
  check(scenario: unknown): Promise<unknown>;
}

export function Form({ lab, filled, onChange, check }: Props) {
  const { scenario } = lab;
  const { server } = scenario;
  const [aside, setAside] = useKept<SetAside>('playground/set-aside', {});
  /** What the catalogue supplies for fields that are left empty. */
  const listed: Record<string, number | undefined> =
    server.kind === 'slots'
      ? {}
      : {
          'server.dollarsPerGpuHour': gpuNamed(server.gpu).dollarsPerHour || undefined,
          'server.maxContextTokens': modelNamed(server.model).contextTokens,
        };

  function input({ id, label, type, options, get, set }: Field) {
    const [own, usual] = [get(scenario), id in listed ? listed[id] : get(filled)];
    function change(value: Parameters<typeof set>[1]) {
      const [changed, nowAside] = switchKinds(scenario, set(scenario, value), aside);
      setAside(nowAside);
      onChange({ ...lab, scenario: changed }, type === 'whole' || type === 'number');
    }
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
      (own ?? null) === null && typeof usual === 'number'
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
                onChange={(traceSpeed) => onChange({ ...lab, traceSpeed }, true)}
              />
            )}
          </div>
        );
        return COMMON.includes(group) ? (
          <fieldset key={group}>
            <legend className="eyebrow">{group}</legend>
            {fields}
            {group === 'Server' && isCalibrated(server) && (
              <p className="calibrated">
                <b>Calibrated.</b> This model and GPU run at a speed that you set, and choosing another of
                either removes it.{' '}
                <button
                  type="button"
                  className="button quiet"
                  onClick={() =>
                    onChange({
                      ...lab,
                      scenario: withChanges(scenario, { server: { efficiency: undefined } }),
                    })
                  }
                >
                  Remove the calibration
                </button>
              </p>
            )}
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
