import { type ComponentType, useMemo, useState } from 'react';
import type { SlideId } from '#content/workshops.ts';
import { toFragment } from '#text/share-link.ts';
import type { Shown } from '#views/index.ts';
import type { Slide } from '#views/slides.ts';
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
import { Fitted } from './Fitted.tsx';
import { QrCode } from './QrCode.tsx';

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

/** A slide's figure and answer, with a code that opens the figure as it now stands. */
export function Reveal({ slide, opening, visit }: { slide: Slide; opening: Shown<SlideId>; visit: number }) {
  const [controls, onControls] = useState<object>(opening.params);
  const host = useMemo(() => ({ name: `presenter:${visit}`, onControls }), [visit]);
  const Widget = WIDGETS[slide.view] as ComponentType<Shown<SlideId>>;
  return (
    <div className="stage-and-code">
      <Fitted>
        <FigureHost value={host}>
          <Widget {...opening} />
        </FigureHost>
      </Fitted>
      <div className="beside">
        <p data-answer>
          <b>{slide.answer}</b>
        </p>
        <p>{slide.say}</p>
        <QrCode
          url={location.origin + location.pathname + toFragment({ figure: slide.view, controls })}
          label="Open this figure as it is now"
        />
      </div>
    </div>
  );
}
