import { useState } from 'react';
import { RichText } from '../RichText.tsx';
import type { Field } from './field.ts';

export function OrderField({ form, answer, onChange }: Field<'order', string[]>) {
  const [announcement, announce] = useState('');
  function move(from: number, to: number) {
    if (to < 0 || to >= answer.length) return;
    onChange(answer.with(from, answer[to]).with(to, answer[from]));
    announce(`Moved to place ${to + 1} of ${answer.length}`);
  }
  return (
    <>
      <ol className="ranked">
        {answer.map((id, place) => {
          const { text } = form.items.find((item) => item.id === id)!;
          return (
            <li key={id} className="option" data-item={id}>
              <b>{place + 1}</b>
              <span>
                <RichText text={text} />
              </span>
              <button
                type="button"
                className="button"
                aria-label={`Move up: ${text}`}
                aria-disabled={place === 0}
                onClick={() => move(place, place - 1)}
              >
                ↑
              </button>
              <button
                type="button"
                className="button"
                aria-label={`Move down: ${text}`}
                aria-disabled={place === answer.length - 1}
                onClick={() => move(place, place + 1)}
              >
                ↓
              </button>
            </li>
          );
        })}
      </ol>
      <span className="unseen" aria-live="polite">
        {announcement}
      </span>
    </>
  );
}
