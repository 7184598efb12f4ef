import { formatMs, formatMsRange, formatNumber } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { durationAxis, linearAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Boxes, Dots, type Point, Upright } from '../charts/marks.tsx';
import { Slider } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

const TOP_MS = 12_000;

export function Reruns(opening: Shown<'reruns'>) {
  const { params, frame, bind, problem, reset } = useFigure('reruns', opening);
  const { p99sMs, interval, trueMs } = frame;
  return (
    <Figure
      onReset={reset}
      id="reruns"
      title="The same benchmark, a hundred times"
      basis="Simulated: the bot on 2 slots, new arrivals each time"
      problem={problem}
      scenario={frame.scenario}
      caption={`With ${formatNumber(params.requests)} requests, nine runs in ten report a p99 of ${formatMsRange(interval)}, and ${p99sMs.filter((ms) => ms < trueMs).length} of ${p99sMs.length} come in under the true ${formatMs(trueMs)}.`}
    >
      <Chart
        x={durationAxis(TOP_MS, 7)}
        y={linearAxis(-4, 116)}
        heightPx={200}
        title="Each dot is one run’s p99. The band holds nine in ten."
        description="The p99 that each of a hundred runs reports, against the true p99."
      >
        <Boxes boxes={[[interval.low, interval.high, -4, 116]]} idea="muted" opacity={0.15} />
        <Dots points={p99sMs.map((ms, i): Point => [Math.min(ms, 0.995 * TOP_MS), 100 - i])} idea="ink" />
        <Upright x={trueMs} label={`true p99 ${formatMs(trueMs)}`} />
      </Chart>
      <div className="controls needs-script">
        <Slider
          label="Requests in a run"
          {...bind('requests')}
          stops={[20, 50, 200, 1000, 5000, 20_000]}
          format={formatNumber}
        />
        <Slider label="Load" {...bind('rate')} stops={[1, 1.5, 2]} format={(rate) => `${rate}/s`} />
      </div>
    </Figure>
  );
}
