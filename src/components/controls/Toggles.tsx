interface Props<Value extends string> {
  label: string;
  value: Value[];
  onChange(value: Value[]): void;
  /** Each value with its name. */
  options: [Value, string][];
}

/** Any number of several. */
export function Toggles<Value extends string>({ label, value, onChange, options }: Props<Value>) {
  return (
    <fieldset className="segmented">
      <legend>{label}</legend>
      <div>
        {options.map(([id, name]) => (
          <label key={id} className="button">
            <input
              className="unseen"
              type="checkbox"
              checked={value.includes(id)}
              onChange={({ target }) =>
                onChange(target.checked ? [...value, id] : value.filter((other) => other !== id))
              }
            />
            {name}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
