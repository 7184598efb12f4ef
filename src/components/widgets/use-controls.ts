import { createContext, use, useLayoutEffect } from 'react';
import { hashOf } from '#text/hash.ts';
import { kindOf, useKept } from '../kept/use-kept.ts';

/** For whatever shows figures outside a chapter. `name` keeps their controls apart from any other showing. */
export const FigureHost = createContext<{ name: string; onControls(controls: object): void } | null>(null);

/** Whether `stored` has a value of the right kind for each control. One that opens as null may hold anything. */
const fits = (opening: object, stored: unknown) =>
  kindOf(stored) === 'object' &&
  Object.entries(opening).every(
    ([name, value]) => value === null || kindOf((stored as Record<string, unknown>)[name]) === kindOf(value),
  );

/** The `value` and `onChange` of a control, by its name. */
export const binderOf =
  <Controls>(controls: Controls, set: (changes: Partial<Controls>) => void) =>
  <Name extends keyof Controls>(name: Name) => ({
    value: controls[name],
    onChange: (value: Controls[Name]) => set({ [name]: value } as unknown as Partial<Controls>),
  });

/** A figure's controls, kept through a reload and Back. `reset` is there once they have left their opening state. */
export function useControls<Controls extends object>(figure: string, opening: Controls) {
  const host = use(FigureHost);
  const place = host?.name ?? (import.meta.env.SSR ? '' : location.pathname);
  const openingText = JSON.stringify(opening);
  // A release that changes how the figure opens also changes the key.
  const [controls, keep, { forget }] = useKept(`figure:${place}:${figure}:${hashOf(openingText)}`, opening, {
    isValid: (stored) => fits(opening, stored),
  });
  useLayoutEffect(() => host?.onControls(controls), [host, controls]);

  const set = (changes: Partial<Controls>) => keep((now) => ({ ...now, ...changes }));
  const reset = JSON.stringify(controls) === openingText ? undefined : forget;
  return { controls, set, bind: binderOf(controls, set), reset };
}
