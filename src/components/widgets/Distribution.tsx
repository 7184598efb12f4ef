import { max, range } from 'd3-array';
import { formatMs, formatPercent, formatRate } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { durationAxis, linearAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { type Box, Boxes, Dot, Dots, Label, Line, type Point, Upright } from '../charts/marks.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { Slider, steps } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

const BINS = 50;

export function Distribution(opening: Shown<'distribution'>) {
  const { frame, bind, problem, reset } = useFigure('distribution', opening);
  const { totalsMs, spread } = frame;
  const x = durationAxis(Math.max(8000, 1.05 * spread.max));
  const binMs = x.max / BINS;
  const counts = range(BINS).map((bin) => totalsMs.filter((ms) => Math.floor(ms / binMs) === bin).length);
  const underMean = totalsMs.filter((ms) => ms < spread.mean).length / totalsMs.length;

  return (
    <Figure
      onReset={reset}
      id="distribution"
      title="One run, drawn three ways"
      basis={`Simulated: ${totalsMs.length} requests on 2 slots`}
      problem={problem}
      scenario={frame.scenario}
      caption={`The mean is ${formatMs(spread.mean)}, and ${formatPercent(underMean)} of requests are faster than that; p99 is ${formatMs(spread.p99)}.`}
    >
      <Chart
        x={x}
        y={linearAxis(0, totalsMs.length, [0], () => '')}
        heightPx={120}
        hideXTicks
        title="Every request, the first at the top"
        description="One dot for each request, placed by its latency."
      >
        <Dots points={totalsMs.map((ms, i): Point => [ms, totalsMs.length - i])} idea="muted" />
      </Chart>
      <Chart
        x={x}
        y={linearAxis(0, 1.05 * max(counts)!, [0], () => '')}
        heightPx={80}
        hideXTicks
        title="Histogram: the dots, piled up"
        description="Most requests are quick, and a long tail runs to the right."
      >
        <Boxes
          boxes={counts.map((count, bin): Box => [bin * binMs, (bin + 0.9) * binMs, 0, count])}
          idea="muted"
        />
        <Upright x={spread.mean} label={`mean ${formatMs(spread.mean)}`} />
      </Chart>
      <Chart
        x={x}
        y={linearAxis(0, 1.02, [0, 0.5, 1], formatPercent)}
        heightPx={120}
        title="CDF: the share finished by each time"
        xTitle="Latency"
        description="The cumulative share of requests, with p50 and p99 marked."
      >
        <Line
          points={[
            ...totalsMs.toSorted((a, b) => a - b).map((ms, i): Point => [ms, i / (totalsMs.length - 1)]),
            [x.max, 1],
          ]}
          idea="ink"
        />
        {([50, 99] as const).map((p) => (
          <g key={p}>
            <Dot at={[spread[`p${p}`], p / 100]} idea="ink" />
            <Label at={[spread[`p${p}`], p / 100]} side="below">{`p${p} ${formatMs(spread[`p${p}`])}`}</Label>
          </g>
        ))}
      </Chart>
      <div className="columns needs-script">
        <Segmented
          label="Answer lengths"
          {...bind('lengths')}
          options={{ varied: 'Varied, mean 200', equal: 'All 200 tokens' }}
        />
        <Slider label="Load" {...bind('rate')} stops={steps(0.5, 2.2, 0.1)} format={formatRate} />
      </div>
    </Figure>
  );
}
