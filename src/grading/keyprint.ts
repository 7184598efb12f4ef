import { hashOf } from '#text/hash.ts';
import type { Amount, Choice, Variant } from './exercise.ts';

const keyOfPart = (part: Amount | Choice) =>
  part.kind === 'estimate' ? [part.value, part.tolerance] : [part.key, part.alsoRight];

/** All of the key that is data. What is marked by running it is held by the mark stored with an attempt. */
function keyOf(variant: Variant): unknown {
  switch (variant.kind) {
    case 'estimate':
    case 'choose':
      return keyOfPart(variant);
    case 'order':
      return variant.items.map(({ id }) => id);
    case 'explain':
      return variant.checklist;
    case 'chain':
      return variant.parts({}).map(keyOfPart);
    case 'diagnose':
      return variant.parts.map(keyOfPart);
    case 'alert':
    case 'tune':
    case 'defend':
      return variant.reference;
  }
}

/** Browsers may differ in the last digits of a logarithm. */
const rounded = (_: string, value: unknown) => (typeof value === 'number' ? value.toPrecision(6) : value);

/** It changes with the key or with anything dealt, such as a drill's panels or a practice run. */
export const keyprintOf = (variant: Variant, form: unknown): number =>
  hashOf(JSON.stringify([variant.prompt, variant.table, form, keyOf(variant)], rounded));
