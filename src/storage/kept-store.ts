const PREFIX = 'latency-lab:kept:';

/** What a stored value must be like to be believed. */
export interface Format {
  version: number;
  isValid(value: unknown): boolean;
}

/** Boxed, because `undefined` is itself a value that can be kept. */
type Found = { value: unknown } | undefined;

function parse(text: string | null, format: Format): Found {
  try {
    const { version, value } = JSON.parse(text ?? '');
    return version === format.version && format.isValid(value) ? { value } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Small JSON values by key. What storage refuses lasts as long as the page.
 * `openStorage` is a function because merely naming `localStorage` throws where it is blocked.
 */
export function createKeptStore(openStorage: () => Storage) {
  const listeners = new Set<() => void>();
  /** `text` is what storage held when the value was last read or written. */
  const known = new Map<string, { found: Found; text: string | null }>();
  const announce = () => listeners.forEach((listener) => listener());

  function tryStorage<T>(action: (storage: Storage) => T): T | null {
    try {
      return action(openStorage());
    } catch {
      return null;
    }
  }
  const textOf = (key: string) => tryStorage((storage) => storage.getItem(PREFIX + key));
  const remove = (key: string) => tryStorage((storage) => storage.removeItem(PREFIX + key));

  return {
    /** Gives the same box until the value changes. */
    read(key: string, format: Format): Found {
      if (!known.has(key)) {
        const text = textOf(key);
        known.set(key, { found: parse(text, format), text });
      }
      return known.get(key)!.found;
    },
    write(key: string, value: unknown, version: number): void {
      const saved = tryStorage((storage) =>
        storage.setItem(PREFIX + key, JSON.stringify({ version, value })),
      );
      // Otherwise a reload would bring back an older value as if it were the last.
      if (saved === null) remove(key);
      known.set(key, { found: { value }, text: textOf(key) });
      announce();
    },
    forget(key: string): void {
      remove(key);
      known.delete(key);
      announce();
    },
    /** Takes up what another page has written. */
    refresh(): void {
      for (const [key, { text }] of known) if (text !== textOf(key)) known.delete(key);
      announce();
    },
    erase(): void {
      tryStorage((storage) =>
        Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? '')
          .filter((key) => key.startsWith(PREFIX))
          .forEach((key) => storage.removeItem(key)),
      );
      known.clear();
      announce();
    },
    subscribe(listener: () => void): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
