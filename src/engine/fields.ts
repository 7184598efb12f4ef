// The building blocks of the scenario schema. Each message completes "<field> must be …".
import * as v from 'valibot';
import { formatNumber } from '#text/format.ts';

// Messages are made only when needed: loading number formats takes longer than a short run.
function checkedNumber(message: () => string, holds: (value: number) => boolean) {
  return v.pipe(v.number(message), v.check(holds, message));
}

const span = (min: number, max: number) => `from ${formatNumber(min, 6)} to ${formatNumber(max, 6)}`;

export const wholeNumber = (min: number, max: number) =>
  checkedNumber(
    () => `a whole number ${span(min, max)}`,
    (n) => Number.isInteger(n) && n >= min && n <= max,
  );

export const numberFrom = (min: number, max: number) =>
  checkedNumber(
    () => `a number ${span(min, max)}`,
    (n) => n >= min && n <= max,
  );

export const positiveNumber = (max: number) =>
  checkedNumber(
    () => `a number above 0, up to ${formatNumber(max)}`,
    (n) => n > 0 && n <= max,
  );

export const oneOf = <const Options extends string[]>(options: Options) =>
  v.picklist(options, `one of ${options.join(', ')}`);

export const keyOf = <Table extends object>(table: Table) =>
  oneOf(Object.keys(table) as (keyof Table & string)[]);

export const flag = v.boolean('true or false');

export const text = (most: number) =>
  v.pipe(
    v.string('text'),
    v.regex(new RegExp(`^\\P{Cc}{1,${most}}$`, 'u'), `one line of 1 to ${most} characters`),
  );

/** Chooses by the input's type, so that an error speaks of the form that was meant. */
export const nameOr = <Name extends v.GenericSchema, Whole extends v.GenericSchema>(
  name: Name,
  whole: Whole,
) => v.lazy((input) => (typeof input === 'object' && input !== null ? whole : name));

/** With every optional field present. */
export type Filled<Input> = Input extends unknown ? Required<Input> : never;

/** An object that refuses unknown fields, and lists the known ones when it does. */
export function fields<const Entries extends v.ObjectEntries>(entries: Entries) {
  return v.strictObject(entries, `an object with the fields ${Object.keys(entries).join(', ')}`);
}

type Kind = v.StrictObjectSchema<{ kind: v.GenericSchema<string> } & v.ObjectEntries, string>;

export function kinds<const Options extends Kind[]>(options: Options) {
  return v.variant('kind', options, (issue) =>
    issue.expected === 'Object' ? 'an object with a "kind"' : `one of ${issue.expected}`,
  );
}
