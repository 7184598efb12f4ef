import { useEffect, useRef, useState } from 'react';
import type { ScenarioInput } from '#engine/scenario.ts';
import { fromFragment } from '#text/share-link.ts';
import type { Lab } from '#views/playground/lab.ts';

/** Long enough that typing one number makes one step of history. */
const SETTLE_MS = 500;

/**
 * The lab, kept in step with the address bar so that Back undoes. `answer` is the last lab that ran, with its link.
 * A lab with a long trace has no link, and is remembered here instead.
 */
export function useLab(opening: Lab, check: (scenario: unknown) => Promise<unknown>) {
  const [lab, setLab] = useState(opening);
  const [linkProblem, setLinkProblem] = useState<string>();
  const [answer, setAnswer] = useState<{ lab: Lab; fragment: string | null }>();
  const [canUndo, setCanUndo] = useState(false);
  const visited = useRef({ labs: new Map<number, Lab>(), current: opening });

  useEffect(() => {
    async function follow() {
      try {
        const linked = visited.current.labs.has(history.state) ? undefined : fromFragment(location.hash);
        if (linked !== undefined) await check(linked);
        const found =
          linked === undefined
            ? (visited.current.labs.get(history.state) ?? opening)
            : { scenario: linked as ScenarioInput };
        setLab((visited.current.current = found));
        setCanUndo(visited.current.labs.has(history.state));
        setLinkProblem(undefined);
      } catch (error) {
        setLinkProblem(`The link was not opened. ${(error as Error).message}`);
      }
    }
    void follow();
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, [opening, check]);

  useEffect(() => {
    if (answer?.lab !== lab || lab === visited.current.current) return;
    const timer = setTimeout(() => {
      const id = Date.now();
      visited.current.labs.set(id, (visited.current.current = lab));
      history.pushState(id, '', location.pathname + (answer.fragment ?? ''));
      setCanUndo(true);
      setLinkProblem(undefined);
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [answer, lab]);

  const undo = () => (lab === visited.current.current ? history.back() : setLab(visited.current.current));
  return { lab, setLab, setAnswer, linkProblem, undo, canUndo: canUndo || answer?.lab !== lab };
}
