import { useId } from 'react';

interface Props {
  label: string;
  value: number;
  onChange(value: number): void;
  /** Every value that the slider can take, rising. */
  stops: readonly number[];
  format?(value: number): string;
}

/** `min` to `max` inclusive, without the drift of repeated addition. */
export const steps = (min: number, max: number, step = 1): number[] =>
  Array.from({ length: Math.round((max - min) / step) + 1 }, (_, i) => Number((min + i * step).toFixed(6)));

export function Slider({ label, value, onChange, stops, format = String }: Props) {
  const id = useId();
  const step = Number((stops[1] - stops[0]).toFixed(6));
  // Even stops keep their own numbers in the input; uneven ones go by position.
  const isEven = stops.every((stop, i) => Math.abs(stop - stops[0] - i * step) < 1e-6);
  const range = isEven
    ? { min: stops[0], max: stops.at(-1), step, value }
    : { min: 0, max: stops.length - 1, value: stops.findLastIndex((stop) => stop <= value) };
  return (
    <div className="slider">
      <label htmlFor={id}>{label}</label>
      <span aria-hidden>{format(value)}</span>
      <input
        id={id}
        type="range"
        autoComplete="off"
        {...range}
        aria-valuetext={format(value)}
        onChange={({ target }) => onChange(isEven ? target.valueAsNumber : stops[target.valueAsNumber])}
      />
    </div>
  );
}
