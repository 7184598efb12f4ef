// Values too large for `useKept`, in IndexedDB. The page and the worker see the same ones.
import { clear, createStore, del, get, set, type UseStore } from 'idb-keyval';

interface Stored {
  version: number;
  value: unknown;
}

let database: UseStore | undefined;
/** What the browser refused. It lasts as long as the page or worker that wrote it. */
const unsaved = new Map<string, Stored>();

/** Null where storage is blocked, full or absent. */
async function tryDatabase<T>(action: (store: UseStore) => Promise<T>): Promise<T | null> {
  try {
    return await action((database ??= createStore('latency-lab', 'kept')));
  } catch {
    return null;
  }
}

/** Takes anything that can be cloned, files too. Resolves to whether the value will outlast a reload. */
export async function writeLarge(key: string, value: unknown, version = 1): Promise<boolean> {
  const stored = { version, value };
  unsaved.set(key, stored);
  const isSaved = (await tryDatabase((store) => set(key, stored, store))) !== null;
  if (unsaved.get(key) !== stored) return isSaved;
  if (isSaved) unsaved.delete(key);
  else await tryDatabase((store) => del(key, store));
  return isSaved;
}

/** Undefined if there is no such value, or it has another version. */
export async function readLarge<T>(key: string, version = 1): Promise<T | undefined> {
  const stored = unsaved.get(key) ?? (await tryDatabase((store) => get<Stored>(key, store)));
  return stored?.version === version ? (stored.value as T) : undefined;
}

export async function forgetLarge(key: string): Promise<void> {
  unsaved.delete(key);
  await tryDatabase((store) => del(key, store));
}

export async function eraseLarge(): Promise<void> {
  unsaved.clear();
  await tryDatabase(clear);
}
