import { type ComponentType, useEffect, useState } from 'react';
import { encode } from 'uqr';
import { type SlideId, SLIDES } from '#content/workshops.ts';
import { fromFragment, toFragment } from '#text/share-link.ts';
import type { Shown } from '#views/index.ts';
import { openFeed } from '#worker/client.ts';
import { Dashboards } from '../widgets/Dashboards.tsx';
import { Drafts } from '../widgets/Drafts.tsx';
import { Grid } from '../widgets/Grid.tsx';
import { Knee } from '../widgets/Knee.tsx';
import { Levers } from '../widgets/Levers.tsx';
import { Loops } from '../widgets/Loops.tsx';
import { Memory } from '../widgets/Memory.tsx';
import { Morning } from '../widgets/Morning.tsx';
import { Reruns } from '../widgets/Reruns.tsx';
import { Roofline } from '../widgets/Roofline.tsx';
import { Shedding } from '../widgets/Shedding.tsx';
import { Storm } from '../widgets/Storm.tsx';
import { FigureHost } from '../widgets/use-controls.ts';
import './presenter.css';

const WIDGETS: { [Id in SlideId]: ComponentType<Shown<Id>> } = {
  grid: Grid,
  morning: Morning,
  knee: Knee,
  roofline: Roofline,
  reruns: Reruns,
  loops: Loops,
  memory: Memory,
  drafts: Drafts,
  levers: Levers,
  dashboards: Dashboards,
  shedding: Shedding,
  storm: Storm,
};
const KEYS: Record<string, number> = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 3 });
  const squares = data
    .flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x},${y}h1v1h-1z` : '')))
    .join('');
  return (
    <a href={text} aria-label="Open this figure as it is now">
      <svg viewBox={`0 0 ${size} ${size}`} shapeRendering="crispEdges" aria-hidden>
        <rect width={size} height={size} fill="#fff" />
        <path d={squares} />
      </svg>
    </a>
  );
}

/** Every slide has two steps: its question, and then its figure. `openings` are each figure's first controls. */
export function Presenter({ openings }: { openings: Record<SlideId, object> }) {
  const [{ step, linked }, setPlace] = useState<{ step: number; linked?: object }>({ step: 0 });
  const [shown, setShown] = useState<{ view: SlideId; opening: Shown<SlideId> }>();
  const [link, setLink] = useState('');
  const [problem, setProblem] = useState<string>();
  const slide = Math.floor(step / 2);
  const { view, ask, say } = SLIDES[slide];
  const move = (by: number) =>
    setPlace((now) => ({ step: Math.max(0, Math.min(2 * SLIDES.length - 1, now.step + by)) }));

  useEffect(() => {
    function follow() {
      try {
        const { figure, controls } = (fromFragment(location.hash) ?? {}) as {
          figure?: string;
          controls?: object;
        };
        const found = SLIDES.findIndex((each) => each.view === figure);
        if (found >= 0) setPlace({ step: 2 * found + Number(Boolean(controls)), linked: controls });
      } catch (error) {
        setProblem((error as Error).message);
      }
    }
    // A clicker sends Page Up and Page Down, which must work even after a slider was touched.
    function onKey(event: KeyboardEvent) {
      if (!KEYS[event.key] || (event.key.startsWith('Arrow') && event.target instanceof HTMLInputElement))
        return;
      event.preventDefault();
      move(KEYS[event.key]);
    }
    follow();
    const listening = new AbortController();
    addEventListener('hashchange', follow, listening);
    addEventListener('keydown', onKey, listening);
    return () => listening.abort();
  }, []);

  useEffect(() => {
    let isWanted = true;
    // A figure opens on its last and best frame, which is worked out while the room is guessing.
    let opening: Shown<SlideId> | undefined;
    void openFeed(view)
      .request({ ...openings[view], ...linked } as never, {
        onFrame: (frame) => (opening = frame),
        onError: ({ message }) => setProblem(message),
      })
      .then(() => isWanted && opening && setShown({ view, opening }));
    return () => void (isWanted = false);
  }, [view, linked, openings]);

  const Widget = WIDGETS[view] as ComponentType<Shown<SlideId>>;
  const isRevealed = step % 2 === 1 && shown?.view === view;
  return (
    <div className="presenter stack" data-widget="presenter" data-revealed={isRevealed}>
      <h1 aria-live="polite">{ask}</h1>
      {problem && (
        <p className="problem ui" role="alert">
          {problem}
        </p>
      )}
      {isRevealed && (
        <div className="stage-and-code">
          <FigureHost
            value={{
              name: 'presenter',
              onControls: (controls) =>
                setLink(location.origin + location.pathname + toFragment({ figure: view, controls })),
            }}
          >
            <Widget key={JSON.stringify(shown.opening.params)} {...shown.opening} />
          </FigureHost>
          <div className="stack">
            <p>{say}</p>
            {link && <QrCode text={link} />}
            {/\/\/(127\.|localhost)/.test(link) && (
              <p className="note">Phones cannot reach this address. Serve with --host, or host the site.</p>
            )}
          </div>
        </div>
      )}
      <div className="row ui needs-script">
        <button type="button" className="button" onClick={() => move(-1)}>
          Back
        </button>
        <button type="button" className="button primary" onClick={() => move(1)}>
          {step % 2 ? 'Next' : 'Reveal'}
        </button>
        <span className="note">
          {slide + 1} of {SLIDES.length}. Arrow keys or a clicker work too.
        </span>
      </div>
    </div>
  );
}
