import { createContext, use, useCallback, useEffect, useRef, useState } from 'react';
import type { ParamsOf, Shown, ViewId } from '#views/index.ts';
import { openFeed } from '#worker/client.ts';

/** Hears of every change to the controls of a figure inside it. */
export const ControlsListener = createContext<((params: object) => void) | null>(null);

/**
 * Connects a figure to its view in the worker. `controls` follows the reader's hand at once;
 * `params` and `frame` change together when the answer arrives, so draw from those.
 */
export function useView<Id extends ViewId>(view: Id, opening: Shown<Id>) {
  const [controls, setControls] = useState(opening.params);
  const [shown, setShown] = useState<Shown<Id> & { problem?: string }>(opening);
  const latest = useRef({ asked: opening.params, answered: opening.params });

  const [feed] = useState(() => openFeed(view));

  const listener = use(ControlsListener);
  useEffect(() => listener?.(controls), [listener, controls]);
  useEffect(() => feed.warm(latest.current.asked), [feed]);

  const set = useCallback(
    (changes: Partial<ParamsOf<Id>>): void => {
      const asked = (latest.current.asked = { ...latest.current.asked, ...changes });
      setControls(asked);
      feed.request(asked, {
        onFrame(answer) {
          latest.current.answered = answer.params;
          setShown(answer);
        },
        // What was refused is undone, so the controls still describe the picture.
        onError({ message }) {
          if (latest.current.asked === asked) setControls((latest.current.asked = latest.current.answered));
          setShown((kept) => ({ ...kept, problem: message }));
        },
      });
    },
    [feed],
  );

  /** The `value` and `onChange` of a control for one parameter. */
  const bind = <Name extends keyof ParamsOf<Id>>(name: Name) => ({
    value: controls[name],
    onChange: (value: ParamsOf<Id>[Name]) => set({ ...latest.current.asked, [name]: value }),
  });

  return { ...shown, controls, set, bind };
}
