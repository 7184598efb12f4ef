import { type Dispatch, type SetStateAction, useState, useSyncExternalStore } from 'react';
import { createKeptStore } from '#storage/kept-store.ts';
import { keptStores } from './stores.ts';

interface Options {
  /** `tab` unless given. */
  scope?: keyof typeof keptStores;
  /** Raise it when the value's shape or meaning changes. A value of another version is ignored. */
  version?: number;
  /** Whether a stored value can be used. Without it, any value of the initial one's kind can. */
  isValid?(value: unknown): boolean;
}

export const kindOf = (value: unknown) =>
  Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value;

function noStorage(): never {
  throw new Error('This value is not kept.');
}

function bindKey<T>(key: string | null, initial: T | (() => T), options: Options) {
  const opening = initial instanceof Function ? initial() : initial;
  const store = key === null ? createKeptStore(noStorage) : keptStores[options.scope ?? 'tab'];
  const name = key ?? '';
  const isOpeningKind = (value: unknown) => (opening ?? null) === null || kindOf(value) === kindOf(opening);
  const format = { version: options.version ?? 1, isValid: options.isValid ?? isOpeningKind };

  function current(): T {
    const found = store.read(name, format);
    return found ? (found.value as T) : opening;
  }
  function set(action: SetStateAction<T>): void {
    const value = action instanceof Function ? action(current()) : action;
    if (!Object.is(value, current())) store.write(name, value, format.version);
  }
  const forget = () => store.forget(name);
  return { key, opening: () => opening, subscribe: store.subscribe, current, set, forget };
}

const never = () => () => {};

/** False on the server and in the render that hydrates its HTML, when nothing stored can be seen yet. */
export const useHydrated = (): boolean =>
  useSyncExternalStore(
    never,
    () => true,
    () => false,
  );

/**
 * `useState` for a JSON value that outlasts a reload and Back. A key names one value for the whole site;
 * with a null key nothing is stored. Until `useHydrated()`, the value is the initial one.
 * `current()` reads the stored value at any time, and `forget()` goes back to the initial one.
 */
export function useKept<T>(
  key: string | null,
  initial: T | (() => T),
  options: Options = {},
): [T, Dispatch<SetStateAction<T>>, { current(): T; forget(): void }] {
  const [held, hold] = useState(() => bindKey(key, initial, options));
  const bound = held.key === key ? held : bindKey(key, initial, options);
  if (bound !== held) hold(bound);
  return [useSyncExternalStore(bound.subscribe, bound.current, bound.opening), bound.set, bound];
}
