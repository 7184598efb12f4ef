import * as v from 'valibot';
import { type Entry, entrySchema, type NewEntry, PROGRESS_VERSION } from './entry.ts';

// Each entry has a storage key of its own. No write replaces another, so two tabs cannot race,
// and a damaged entry costs only itself.
const PREFIX = 'latency-lab:progress:';

export interface Progress {
  /** Oldest first. */
  entries: Entry[];
  /** Storage is blocked or full, so new entries last only as long as this page. */
  cannotSave: boolean;
  /** Stored entries that are damaged or come from a newer release. They are left as they are. */
  unreadable: number;
}

export const NO_PROGRESS: Progress = { entries: [], cannotSave: false, unreadable: 0 };

function parseEntry(text: string | null): Entry | null {
  try {
    return v.parse(entrySchema, JSON.parse(text ?? ''));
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

  function read(): Progress {
    let stored: (Entry | null)[] = [];
    let blocked = false;
    try {
      const storage = openStorage();
      stored = keysIn(storage).map((key) => parseEntry(storage.getItem(key)));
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
  function merge(entries: Entry[]): number {
    const known = new Set(current().entries.map(({ key }) => key));
    const fresh = entries.filter(({ key }) => !known.has(key) && known.add(key));
    unsaved = [...unsaved, ...fresh].filter((entry) => !save(entry));
    refresh();
    return fresh.length;
  }

  return {
    current,
    refresh,
    merge,
    record(entry: NewEntry): void {
      // Order matters to scoring, so it must survive a clock that is set back.
      const atMs = Math.max(Date.now(), (current().entries.at(-1)?.atMs ?? 0) + 1);
      const key = `${atMs.toString(36)}-${Math.random().toString(36).slice(2, 10)}`;
      merge([{ ...entry, version: PROGRESS_VERSION, key, atMs }]);
    },
    erase(): void {
      unsaved = [];
      try {
        const storage = openStorage();
        keysIn(storage).forEach((key) => storage.removeItem(key));
      } catch {
        // Blocked storage holds nothing to erase.
      }
      refresh();
    },
    subscribe(listener: () => void): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
