import { useId } from 'react';
import { RichText } from './RichText.tsx';

interface Props {
  options: { id: string; text: string }[];
  chosen: string;
  onChange(id: string): void;
}

export function Options({ options, chosen, onChange }: Props) {
  const group = useId();
  return (
    <fieldset>
      <legend className="unseen">Your answer</legend>
      {options.map(({ id, text }) => (
        <label key={id} className="option">
          <input type="radio" name={group} value={id} checked={id === chosen} onChange={() => onChange(id)} />
          <span>
            <RichText text={text} />
          </span>
        </label>
      ))}
    </fieldset>
  );
}
