import type { Check, Control } from '#grading/exercise.ts';
import { formatMs, formatMsAgainst } from '#text/format.ts';

/** A control that picks from a list. Its setting is a position in `values`. */
export const picker = (
  id: string,
  label: string,
  values: readonly (string | number)[],
  start = values[0],
): Control => ({
  id,
  label,
  min: 0,
  max: values.length - 1,
  step: 1,
  start: values.indexOf(start),
  names: values.map(String),
});

export const withinMs = (label: string, ms: number, targetMs: number, advice: string): Check => ({
  label,
  measured: formatMsAgainst(ms, targetMs),
  target: `at most ${formatMs(targetMs)}`,
  met: ms <= targetMs,
  advice,
});
