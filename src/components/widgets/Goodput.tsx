import { formatMs, formatRate } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { countAxis, linearAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Dot, Label, Line, type Point } from '../charts/marks.tsx';
import { Slider } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

export function Goodput(opening: Shown<'goodput'>) {
  const { params, frame, bind, problem, reset } = useFigure('goodput', opening);
  const curve = (of: 'throughput' | 'goodput') => frame.points.map((point): Point => [point.rate, point[of]]);
  const best = curve('goodput').reduce((a, b) => (b[1] > a[1] ? b : a));
  return (
    <Figure
      onReset={reset}
      id="goodput"
      title="Throughput flatters, goodput does not"
      basis="Simulated: an hour on 2 slots at each load"
      problem={problem}
      scenario={frame.scenario}
      caption={`Against ${formatMs(params.targetMs)}, goodput peaks at ${formatRate(Number(best[1].toFixed(1)))}; past capacity the server is as busy as it can be and almost nobody is served on time.`}
    >
      <Chart
        x={linearAxis(0, 3.2, [0, 1, 2, 3], formatRate)}
        y={countAxis(3, formatRate)}
        heightPx={190}
        title="Requests finished each second"
        xTitle="Load"
        description="Throughput levels off at capacity, while goodput falls to nothing."
      >
        <Line points={curve('throughput')} idea="muted" />
        <Line points={curve('goodput')} idea="ink" />
        <Dot at={best} idea="ink" />
        <Label at={curve('throughput').at(-1)!} idea="muted">
          throughput
        </Label>
        <Label at={curve('goodput').at(-1)!}>goodput</Label>
      </Chart>
      <div className="columns needs-script">
        <Slider
          label="Target"
          {...bind('targetMs')}
          stops={[1000, 2000, 3000, 5000, 10_000]}
          format={formatMs}
        />
        <div />
      </div>
    </Figure>
  );
}
