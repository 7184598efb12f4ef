import { useId, useState } from 'react';

interface Props {
  label: string;
  value: number | undefined;
  /** What applies when the box is empty. */
  placeholder?: string;
  onChange(value: number | undefined): void;
}

export function NumberField({ label, value, placeholder, onChange }: Props) {
  const id = useId();
  // While it has the focus it shows what was typed, so "0." is not tidied away.
  const [typed, setTyped] = useState<string>();
  return (
    <div className="choice">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="number"
        step="any"
        autoComplete="off"
        placeholder={placeholder}
        value={typed ?? value ?? ''}
        onBlur={() => setTyped(undefined)}
        onChange={({ target }) => {
          setTyped(target.value);
          if (!target.validity.badInput) onChange(target.value === '' ? undefined : target.valueAsNumber);
        }}
      />
    </div>
  );
}
