import { useCallback, useEffect, useRef, useState } from 'react';
import type { ParamsOf, Shown, ViewId } from '#views/index.ts';
import { openFeed } from '#worker/client.ts';
import { binderOf } from './use-controls.ts';

/**
 * Connects a figure to its view in the worker. `controls` follows the reader's hand at once;
 * `params` and `frame` change together when the answer arrives, so draw from those.
 * It keeps nothing: `useFigure` does.
 */
export function useView<Id extends ViewId>(view: Id, opening: Shown<Id>) {
  const [controls, setControls] = useState(opening.params);
  const [shown, setShown] = useState<Shown<Id> & { problem?: string }>(opening);
  const latest = useRef({ asked: opening.params, answered: opening.params });

  const [feed] = useState(() => openFeed(view));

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

  const bind = <Name extends keyof ParamsOf<Id>>(name: Name) => binderOf(controls, set)(name);
  return { ...shown, controls, set, bind };
}
