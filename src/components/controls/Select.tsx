import { useId } from 'react';

interface Props<Value extends string> {
  label: string;
  value: Value;
  onChange(value: Value): void;
  /** Each value with its name, in order. */
  options: [Value, string][];
}

export function Select<Value extends string>({ label, value, onChange, options }: Props<Value>) {
  const id = useId();
  return (
    <div className="choice">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value} onChange={({ target }) => onChange(target.value as Value)}>
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}
