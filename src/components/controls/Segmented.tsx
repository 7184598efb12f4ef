import { useId } from 'react';

interface Props<Value extends string> {
  label: string;
  value: Value;
  onChange(value: Value): void;
  /** Each value with its name. */
  options: Partial<Record<Value, string>>;
}

export function Segmented<Value extends string>({ label, value, onChange, options }: Props<Value>) {
  const name = useId();
  return (
    <fieldset className="segmented">
      <legend>{label}</legend>
      <div>
        {(Object.keys(options) as Value[]).map((option) => (
          <label key={option} className="button">
            <input
              className="unseen"
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {options[option]}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
