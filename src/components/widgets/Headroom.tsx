import { formatCount, formatMs, formatPercent } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Figure } from '../charts/Figure.tsx';
import { PanelChart } from '../charts/Panels.tsx';
import { Slider } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

export function Headroom(opening: Shown<'headroom'>) {
  const { frame, bind, problem, reset } = useFigure('headroom', opening);
  return (
    <Figure
      onReset={reset}
      id="headroom"
      title="Mean against minimum headroom"
      basis="Simulated: Llama-2-13B on an H100, with three 20-second rushes"
      problem={problem}
      scenario={frame.scenario}
      caption={`The averaged line, which is all that the dashboard shows, never has less than ${formatPercent(frame.leastAveragedShare)} free. The pool itself falls to ${formatPercent(frame.leastShare)}, with ${formatCount(frame.preemptions, 'preemption')}.`}
    >
      <PanelChart panel={frame.panel} heightPx={190} />
      <div className="columns needs-script">
        <Slider
          label="The dashboard averages over"
          {...bind('averagedSeconds')}
          stops={[5, 15, 30, 60, 150, 300, 900]}
          format={(seconds) => formatMs(1000 * seconds)}
        />
        <div />
      </div>
    </Figure>
  );
}
