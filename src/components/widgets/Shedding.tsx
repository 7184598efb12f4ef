import { formatNumber } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Figure } from '../charts/Figure.tsx';
import { Panels } from '../charts/Panels.tsx';
import { Slider } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

export function Shedding(opening: Shown<'shedding'>) {
  const { frame, bind, problem, reset } = useFigure('shedding', opening);
  return (
    <Figure
      onReset={reset}
      id="shedding"
      title="Shedding on and off"
      basis="Simulated: the bot with 64 slots; clients give up after 10 s"
      problem={problem}
      scenario={frame.scenario}
      caption={`In the last minute, ${formatNumber(frame.askedRate)} people ask each second and ${formatNumber(frame.answeredRate, 1)} get a whole answer.`}
    >
      <Panels panels={frame.panels} heightPx={140} />
      <div className="columns needs-script">
        <Slider
          label="Most in flight"
          {...bind('limit')}
          stops={[8, 16, 32, 64, 80, 128, 160, 200, 256, 1000]}
          format={(limit) => (limit < 1000 ? `${limit}` : 'no limit')}
        />
        <div />
      </div>
    </Figure>
  );
}
