import { formatMs, formatPercent } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Figure } from '../charts/Figure.tsx';
import { Panels } from '../charts/Panels.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { Slider, steps } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

export function Throttle(opening: Shown<'throttle'>) {
  const { frame, bind, problem, reset } = useFigure('throttle', opening);
  return (
    <Figure
      onReset={reset}
      id="throttle"
      title="Step time beside the card’s own readings"
      basis="Steps are simulated; power and temperature are a sketch"
      problem={problem}
      scenario={frame.scenario}
      caption={`With the same traffic and no error, the mean step goes from ${formatMs(frame.beforeMs)} to ${formatMs(frame.duringMs)}.`}
    >
      <div style={{ ['--panel' as string]: '14rem' }}>
        <Panels panels={frame.panels} heightPx={110} />
      </div>
      <div className="columns needs-script">
        <Slider
          label="The clock falls to"
          {...bind('clockShare')}
          stops={steps(0.4, 1, 0.1)}
          format={formatPercent}
        />
        <Segmented label="Because of" {...bind('cause')} options={{ heat: 'Heat', power: 'A power cap' }} />
      </div>
    </Figure>
  );
}
