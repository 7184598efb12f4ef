import { isSameJson } from '#text/same-json.ts';

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Makes in `current` the edits that turned `base` into `edited`. Where both changed one field, `edited` wins. */
export function mergeEdits(base: unknown, edited: unknown, current: unknown): unknown {
  if (isSameJson(base, edited)) return current;
  // Fields of one kind of traffic or server mean nothing to another.
  if (
    !isTree(base) ||
    !isTree(edited) ||
    !isTree(current) ||
    edited.kind !== base.kind ||
    current.kind !== base.kind
  )
    return edited;
  return Object.fromEntries(
    Object.keys({ ...current, ...edited })
      .map((key) => [key, mergeEdits(base[key], edited[key], current[key])])
      .filter(([, value]) => value !== undefined),
  );
}
