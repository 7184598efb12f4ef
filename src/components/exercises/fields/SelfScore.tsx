import type { Words } from '#grading/exercise.ts';

export function Checklist({
  points,
  ticked,
  onChange,
}: {
  points: string[];
  ticked: number[];
  onChange(ticked: number[]): void;
}) {
  return points.map((point, i) => (
    <label key={i} className="option">
      <input
        type="checkbox"
        checked={ticked.includes(i)}
        onChange={({ target }) =>
          onChange(target.checked ? [...ticked, i] : ticked.filter((other) => other !== i))
        }
      />
      {point}
    </label>
  ));
}

export function SelfScore({
  label,
  checklist,
  answer,
  onChange,
}: {
  label: string;
  checklist: string[];
  answer: Words;
  onChange(words: Words): void;
}) {
  const { note, ticked } = answer;
  return (
    <div className="part">
      <label>
        {label}
        <textarea
          rows={4}
          maxLength={4000}
          value={note}
          onChange={({ target }) => onChange({ note: target.value, ticked })}
        />
      </label>
      {checklist.length > 0 && (
        <details>
          <summary>
            Score it yourself: {ticked.length} of {checklist.length}, self-scored
          </summary>
          <Checklist points={checklist} ticked={ticked} onChange={(now) => onChange({ note, ticked: now })} />
        </details>
      )}
    </div>
  );
}
