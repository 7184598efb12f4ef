import { useEffect, useState } from 'react';
import type { SlideId } from '#content/workshops.ts';
import type { Shown } from '#views/index.ts';
import type { Slide } from '#views/slides.ts';
import { openFeed } from '#worker/client.ts';
import { Select } from '../controls/Select.tsx';
import { href } from '../layout/href.ts';
import { QrCode } from './QrCode.tsx';
import { Reveal } from './Reveal.tsx';
import { KEYS, usePlace } from './use-place.ts';
import type { WorkshopPlan } from './workshop-plans.ts';
import './presenter.css';

/** A figure opens on its last and best frame, which is worked out while the room is guessing. */
function useOpening(slide: Slide | undefined, linked: object | undefined) {
  const asked = slide && JSON.stringify([slide.view, { ...slide.params, ...linked }]);
  const [found, setFound] = useState<{ asked: string; opening?: Shown<SlideId>; problem?: string }>();
  useEffect(() => {
    if (!asked) return;
    const [view, params] = JSON.parse(asked) as [SlideId, never];
    let isWanted = true;
    let outcome = {};
    void openFeed(view)
      .request(params, {
        onFrame: (opening) => (outcome = { opening }),
        onError: ({ message }) => (outcome = { problem: message }),
      })
      .then(() => isWanted && setFound({ asked, ...outcome }));
    return () => void (isWanted = false);
  }, [asked]);
  return found?.asked === asked ? found : undefined;
}

export function Presenter({ slides, plans }: { slides: Record<SlideId, Slide>; plans: WorkshopPlan[] }) {
  const { place, plan, steps, move, choosePlan } = usePlace(plans);
  const { kind, view, block, screen } = steps[place.step];
  const slide = view && slides[view];
  const { asked, opening, problem = place.linkProblem } = useOpening(slide, place.linked) ?? {};
  const tasks = kind === 'activity' ? block!.tasks : [];
  const isShowing = kind === 'reveal' || tasks.length > 0;

  return (
    <div
      className="presenter"
      data-widget="presenter"
      data-revealed={isShowing}
      data-hotkeys={Object.keys(KEYS).join(' ')}
    >
      <h1 aria-live="polite">{slide?.ask ?? `${tasks.length > 0 ? 'Your turn. ' : ''}${block!.title}`}</h1>
      {problem && (
        <p className="problem ui" role="alert">
          {problem}
        </p>
      )}
      {kind === 'reveal' &&
        (opening ? (
          <Reveal key={`${place.visit}${asked}`} slide={slide!} opening={opening} visit={place.visit} />
        ) : (
          <p className="note waiting">{!problem && 'Simulating…'}</p>
        ))}
      {tasks.length > 0 && (
        <div className="activity">
          <ol>
            {tasks.map((task) => (
              <li key={task}>{task}</li>
            ))}
          </ol>
          <QrCode url={location.origin + plan!.assignmentUrl} label="Open the workshop’s assignment" />
        </div>
      )}
      <div className="row ui needs-script">
        <button type="button" className="button" aria-disabled={place.step === 0} onClick={() => move(-1)}>
          Back
        </button>
        <button
          type="button"
          className="button primary"
          aria-disabled={!steps[place.step + 1]}
          onClick={() => move(1)}
        >
          {kind === 'ask' ? 'Reveal' : 'Next'}
        </button>
        <span className="note" role="status">
          {screen + 1} of {steps.at(-1)!.screen + 1}.{' '}
          {block ? `Minutes ${block.from} to ${block.to}.` : 'Arrow keys or a clicker work too.'}
        </span>
        <Select
          label="Plan"
          value={String(place.plan)}
          onChange={(minutes) => choosePlan(Number(minutes))}
          options={[
            ['0', 'Every figure'],
            ...plans.map(({ minutes }): [string, string] => [String(minutes), `${minutes} minutes`]),
          ]}
        />
        <a href={href('/teach/')}>Leave</a>
      </div>
    </div>
  );
}
