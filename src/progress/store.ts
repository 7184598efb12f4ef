import * as v from 'valibot';
import { type Entry, entrySchema, type NewEntry, PROGRESS_VERSION } from './entry.ts';
import { importable, successesToKeep } from './merge.ts';

// Each entry has a storage key of its own. No write replaces another, so two tabs cannot race,
// and a damaged entry costs only itself.
export const PREFIX = 'latency-lab:progress:';

export interface Progress {
  /** Oldest first. */
  entries: Entry[];
  /** Storage is blocked or full, so new entries last only as long as this page. */
  cannotSave: boolean;
  /** Stored entries that are damaged or come from a newer release. They are left as they are. */
  unreadable: number;
}

export const NO_PROGRESS: Progress = { entries: [], cannotSave: false, unreadable: 0 };

function parseEntry(text: string): Entry | null {
  try {
    return v.parse(entrySchema, JSON.parse(text));
  } catch {
    return null;
  }
}

const keysIn = (storage: Storage) =>
  Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? '').filter((key) =>
    key.startsWith(PREFIX),
  );

/** `openStorage` is a function because merely naming `localStorage` throws where it is blocked. */
export function createProgressStore(openStorage: () => Storage) {
  const listeners = new Set<() => void>();
  let unsaved: Entry[] = [];
  let progress: Progress | undefined;
  // Every keystroke in an answer reads the store again, so each text is parsed only once.
  let parsed = new Map<string, Entry | null>();

  function read(): Progress {
    let stored: (Entry | null)[] = [];
    let blocked = false;
    try {
      const storage = openStorage();
      const texts = keysIn(storage).map((key) => storage.getItem(key) ?? '');
      parsed = new Map(texts.map((text) => [text, parsed.get(text) ?? parseEntry(text)]));
      stored = texts.map((text) => parsed.get(text) ?? null);
    } catch {
      blocked = true;
    }
    const readable = stored.filter((entry) => entry !== null);
    return {
      entries: [...readable, ...unsaved].sort((a, b) => a.atMs - b.atMs),
      cannotSave: blocked || unsaved.length > 0,
      unreadable: stored.length - readable.length,
    };
  }

  function save(entry: Entry): boolean {
    try {
      const storage = openStorage();
      // A backup may restore an entry whose damaged remains still hold its key.
      let key = PREFIX + entry.key;
      while (storage.getItem(key) !== null) key += '+';
      storage.setItem(key, JSON.stringify(entry));
      return true;
    } catch {
      return false;
    }
  }

  const current = () => (progress ??= read());

  function refresh(): void {
    progress = undefined;
    listeners.forEach((listener) => listener());
  }

  /** Adds the entries that are not already here, and returns how many that was. */
  function add(entries: Entry[]): number {
    const known = new Set(current().entries.map(({ key }) => key));
    const fresh = entries.filter(({ key }) => !known.has(key) && known.add(key));
    unsaved = [...unsaved, ...fresh].filter((entry) => !save(entry));
    refresh();
    return fresh.length;
  }

  function remove(isUnwanted: (storageKey: string) => boolean): void {
    unsaved = unsaved.filter(({ key }) => !isUnwanted(PREFIX + key));
    try {
      const storage = openStorage();
      for (const key of keysIn(storage).filter(isUnwanted)) storage.removeItem(key);
    } catch {
      // Blocked storage holds nothing to remove.
    }
    refresh();
  }

  /** A draft takes the place of the last one for its question, once it is safely stored. */
  function record(entry: NewEntry): void {
    const { entries } = current();
    // Order matters to scoring, so it must survive a clock that is set back.
    const atMs = Math.max(Date.now(), (entries.at(-1)?.atMs ?? 0) + 1);
    const key = `${atMs.toString(36)}-${Math.random().toString(36).slice(2, 10)}`;
    add([{ ...entry, version: PROGRESS_VERSION, key, atMs }]);
    if (entry.kind !== 'draft') return;
    const isSaved = (some: string) => !unsaved.some((each) => each.key === some);
    const replaced = entries
      .filter((old) => old.kind === 'draft' && old.exercise === entry.exercise && old.seed === entry.seed)
      .filter((old) => isSaved(key) || !isSaved(old.key))
      .map((old) => PREFIX + old.key);
    if (replaced.length > 0) remove((storageKey) => replaced.includes(storageKey));
  }

  return {
    current,
    refresh,
    record,
    /** Imports a file's entries, and returns how many were new. It undoes no success and no prediction. */
    merge(file: Entry[]): number {
      const here = current().entries;
      const added = add(importable(here, file));
      const inOrder = file.toSorted((a, b) => a.atMs - b.atMs);
      successesToKeep([here, inOrder], current().entries).forEach(record);
      return added;
    },
    erase: (): void => remove(() => true),
    subscribe(listener: () => void): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export type ProgressStore = ReturnType<typeof createProgressStore>;
