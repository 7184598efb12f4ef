// A trace's rows are too many for the page, a link or local storage, so they stay here under an id.
import { sum } from 'd3-array';
import type { TraceRow } from '#engine/traffic/schema.ts';
import { forgetLarge, readLarge, writeLarge } from '#storage/large-store.ts';
import { InputError, quote } from '#text/input-error.ts';

export const MOST_KEPT = { traces: 50, bytes: 200e6 };
const MOST_IN_MEMORY = 2;
const INDEX_KEY = 'traces';
const keyOf = (id: string) => `trace:${id}`;

/** Plain JSON that stands for a trace, in any tab and after a reload. */
export interface KeptTrace {
  id: string;
  /** The file's name. */
  name: string;
}

/** One array is stored in milliseconds, where a million small ones take seconds. */
interface Packed {
  width: 3 | 5;
  numbers: Float64Array;
}

function pack(rows: TraceRow[]): Packed {
  const width = rows.some((row) => row[4]) ? 5 : 3;
  const numbers = new Float64Array(width * rows.length);
  // A scenario may name its prefix groups, and names are not kept.
  const groups = new Map<TraceRow[3], number>();
  rows.forEach(([arrivalMs, promptTokens, outputTokens, group, prefixTokens], i) => {
    const at = width * i;
    numbers[at] = arrivalMs;
    numbers[at + 1] = promptTokens;
    numbers[at + 2] = outputTokens;
    if (!prefixTokens) return;
    if (!groups.has(group)) groups.set(group, groups.size);
    numbers[at + 3] = groups.get(group)!;
    numbers[at + 4] = prefixTokens;
  });
  return { width, numbers };
}

const unpack = ({ width, numbers }: Packed) =>
  Array.from({ length: numbers.length / width }, (_, i): TraceRow => {
    const at = width * i;
    return width === 5 && numbers[at + 4]
      ? [numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3], numbers[at + 4]]
      : [numbers[at], numbers[at + 1], numbers[at + 2]];
  });

const inMemory = new Map<string, TraceRow[]>();

function hold(id: string, rows: TraceRow[]): TraceRow[] {
  inMemory.delete(id);
  if (inMemory.set(id, rows).size > MOST_IN_MEMORY) inMemory.delete(inMemory.keys().next().value!);
  return rows;
}

let indexing = Promise.resolve();

/** Puts a trace first in the index, and drops the longest unused ones that no longer fit. */
const markUsed = (id: string, { numbers }: Packed) =>
  (indexing = indexing.then(async () => {
    const others = (await readLarge<{ id: string; bytes: number }[]>(INDEX_KEY)) ?? [];
    const index = [{ id, bytes: numbers.byteLength }, ...others.filter((each) => each.id !== id)];
    const isOver = () =>
      index.length > MOST_KEPT.traces || sum(index, (each) => each.bytes) > MOST_KEPT.bytes;
    while (index.length > 1 && isOver()) await forgetLarge(keyOf(index.pop()!.id));
    await writeLarge(INDEX_KEY, index);
  }));

/** `isSaved` is false where the browser's storage is blocked or full, and the trace lasts only until a reload. */
export async function keepTrace(name: string, rows: TraceRow[]) {
  // Plain HTTP has no randomUUID.
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  const packed = pack(hold(id, rows));
  await markUsed(id, packed);
  const trace: KeptTrace = { id, name };
  return { trace, isSaved: await writeLarge(keyOf(id), packed) };
}

export async function rowsOf({ id, name }: KeptTrace): Promise<TraceRow[]> {
  const held = inMemory.get(id);
  if (held) return hold(id, held);
  const packed = await readLarge<Packed>(keyOf(id));
  if (!packed)
    throw new InputError(
      `This browser no longer holds the numbers from ${quote(name)}: open that file again`,
    );
  await markUsed(id, packed);
  return hold(id, unpack(packed));
}
