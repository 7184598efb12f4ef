import { useCallback, useEffect, useRef, useState } from 'react';
import type { ScenarioInput } from '#engine/scenario.ts';
import { fromFragment } from '#text/share-link.ts';
import type { Lab } from '#views/playground/lab.ts';
import { useKept } from '../kept/use-kept.ts';

/** Long enough that typing one number makes one step of history. */
const SETTLE_MS = 700;

/** What an entry in the browser's history holds. `toUndo` counts the entries back to another lab, or is 0. */
interface Step {
  lab: Lab;
  toUndo: number;
}

const isLab = (value: unknown) =>
  Boolean((value as Lab | null)?.scenario?.traffic && (value as Lab).scenario.server);
const stepNow = (): Step | null => (isLab(history.state?.lab) ? history.state : null);

/** The lab, kept through a reload, and in step with the browser's history so that Back undoes. */
export function useLab(opening: Lab, check: (scenario: unknown) => Promise<unknown>) {
  const [lab, keepLab, { current: keptLab }] = useKept('playground/lab', opening, { isValid: isLab });
  const [linkProblem, setLinkProblem] = useState<string>();
  /** Null until the page's own link has been read. */
  const [toUndo, setToUndo] = useState<number | null>(null);
  const journey = useRef({ step: null as Step | null, editedAtMs: -Infinity, isUndoing: false });

  const arrive = useCallback(
    (step: Step) => {
      journey.current.step = step;
      keepLab(step.lab);
      setToUndo(step.toUndo);
    },
    [keepLab],
  );

  useEffect(() => {
    async function follow() {
      const from = journey.current.step;
      journey.current = { step: from, editedAtMs: -Infinity, isUndoing: false };
      setLinkProblem(undefined);
      const known = stepNow();
      if (known) return arrive(known);
      // A jump within the page, such as the skip link's, makes an entry that holds the same lab.
      let step = { lab: keptLab(), toUndo: from?.toUndo ? from.toUndo + 1 : 0 };
      try {
        const linked = fromFragment(location.hash);
        if (linked !== undefined) {
          await check(linked);
          step = { lab: { scenario: linked as ScenarioInput }, toUndo: from ? 1 : 0 };
        }
        history.replaceState(step, '');
      } catch (error) {
        setLinkProblem(`The link was not opened. ${(error as Error).message}`);
      }
      arrive(step);
    }
    void follow();
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, [arrive, check, keptLab]);

  /** `isTyped` edits that follow closely on one another make one step. */
  const setLab = useCallback(
    (changed: Lab, isTyped = false) => {
      const isSameStep = isTyped && performance.now() - journey.current.editedAtMs < SETTLE_MS;
      journey.current.editedAtMs = isTyped ? performance.now() : -Infinity;
      const step = { lab: changed, toUndo: 1 };
      history[isSameStep ? 'replaceState' : 'pushState'](step, '', location.pathname);
      setLinkProblem(undefined);
      arrive(step);
    },
    [arrive],
  );

  function undo() {
    const { step, isUndoing } = journey.current;
    if (isUndoing || !step?.toUndo) return;
    journey.current.isUndoing = true;
    history.go(-step.toUndo);
  }

  /** Puts the link of a lab that has run in the address bar, if the reader has made or opened it and is still there. */
  const showLink = useCallback(
    (of: Lab, fragment: string | null) => {
      const { step } = journey.current;
      if (fragment && of === step?.lab && of !== opening && stepNow() && !location.hash)
        history.replaceState(step, '', location.pathname + fragment);
    },
    [opening],
  );

  return { lab, setLab, showLink, linkProblem, undo, canUndo: Boolean(toUndo), isRestoring: toUndo === null };
}
