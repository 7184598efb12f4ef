import { useEffect, useEffectEvent, useRef } from 'react';
import type { ParamsOf, Shown, ViewId } from '#views/index.ts';
import { useControls } from './use-controls.ts';
import { useView } from './use-view.ts';

/**
 * `useView` for a figure in the text, whose controls are kept. `local` gives the opening values of
 * controls that change only the drawing, and so need no new frame. `name` tells apart two figures of one view on a page.
 */
export function useFigure<Id extends ViewId, Local extends object = object>(
  view: Id,
  opening: Shown<Id>,
  { local = {} as Local, name = view }: { local?: Local; name?: string } = {},
) {
  const kept = useControls(name, { ...local, ...opening.params } as Local & ParamsOf<Id>);
  const { params, frame, problem, controls: asked, set: ask } = useView(view, opening);

  const paramsIn = (controls: object) =>
    JSON.stringify(Object.fromEntries(Object.entries(controls).filter(([control]) => !(control in local))));
  const wanted = paramsIn(kept.controls);
  const lastAsked = useRef(paramsIn(opening.params));
  useEffect(() => {
    if (wanted !== lastAsked.current) ask(JSON.parse((lastAsked.current = wanted)));
  }, [wanted, ask]);

  // The view has undone what it refused, and the kept controls must not ask for it again.
  const undo = useEffectEvent(() => kept.set(JSON.parse((lastAsked.current = paramsIn(params)))));
  const isRefused = problem !== undefined && asked === params;
  useEffect(() => void (isRefused && undo()), [isRefused, asked]);

  return { ...kept, params, frame, problem };
}
