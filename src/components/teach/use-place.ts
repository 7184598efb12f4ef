import { useEffect, useEffectEvent } from 'react';
import { fromFragment } from '#text/share-link.ts';
import { useKept } from '../kept/use-kept.ts';
import { stepsOf } from './steps.ts';
import type { WorkshopPlan } from './workshop-plans.ts';

interface Place {
  /** The plan's length in minutes, or 0 for every figure. */
  plan: number;
  step: number;
  /** What a link asked this step's figure to show. */
  linked?: object;
  /** When a link was last followed, so that it opens on its own controls and not on kept ones. */
  visit: number;
  linkProblem?: string;
}

// A clicker sends Page Up and Page Down.
export const KEYS: Record<string, number> = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

/** Where the presenter is. A link or a key moves it, and it is kept through a reload and Back. */
export function usePlace(plans: WorkshopPlan[]) {
  const planOf = (minutes: unknown) => plans.find((plan) => plan.minutes === minutes);
  const stepsIn = (minutes: unknown) => stepsOf(planOf(minutes));
  const [place, setPlace] = useKept<Place>(
    'presenter',
    { plan: 0, step: 0, visit: 0 },
    { isValid: (stored) => stepsIn((stored as Place).plan)[(stored as Place).step]?.kind !== undefined },
  );

  function move(by: number) {
    setPlace((now) =>
      stepsIn(now.plan)[now.step + by] ? { plan: now.plan, step: now.step + by, visit: now.visit } : now,
    );
  }

  const follow = useEffectEvent(() => {
    try {
      const link = fromFragment(location.hash) as {
        plan?: number;
        figure?: string;
        controls?: object;
      } | null;
      if (!link) return;
      const { figure, controls } = link;
      const found = stepsIn(link.plan).findIndex(({ view }) => !figure || view === figure);
      if (found < 0)
        throw new Error(`This link names a figure, “${figure}”, that the presenter does not have.`);
      const plan = planOf(link.plan)?.minutes ?? 0;
      setPlace({ plan, step: found + Number(Boolean(controls)), linked: controls, visit: Date.now() });
    } catch (error) {
      setPlace((now) => ({ ...now, linkProblem: (error as Error).message }));
    }
    // Otherwise a reload would follow the link again.
    history.replaceState(null, '', location.pathname);
  });
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    // Arrows belong to a control that has the focus, and Alt with an arrow to the browser.
    const isInField = (event.target as Element).matches('input, select');
    if (!KEYS[event.key] || event.altKey || event.metaKey || (isInField && event.key.startsWith('Arrow')))
      return;
    event.preventDefault();
    move(KEYS[event.key]);
  });
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('hashchange', () => follow(), listening);
    addEventListener('keydown', (event) => onKey(event), listening);
    follow();
    return () => listening.abort();
  }, []);

  const choosePlan = (plan: number) => setPlace(({ visit }) => ({ plan, step: 0, visit }));
  return { place, plan: planOf(place.plan), steps: stepsIn(place.plan), move, choosePlan };
}
