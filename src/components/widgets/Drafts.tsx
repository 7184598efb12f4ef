import { range } from 'd3-array';
import { formatNumber, formatPercent, formatRate } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { durationAxis, linearAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Key } from '../charts/Key.tsx';
import { type Box, Boxes, Line } from '../charts/marks.tsx';
import { Slider, steps } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

export function Drafts(opening: Shown<'drafts'>) {
  const { params, frame, bind, problem, reset } = useFigure('drafts', opening);
  const { accepted, points } = frame;
  const tiles = (rows: (count: number) => number[]) =>
    accepted.flatMap((count, step) => rows(count).map((row): Box => [step, step + 0.85, row, row + 0.85]));
  const times = (point: (typeof points)[number]) =>
    `${formatNumber(point.ms / point.plainMs, 2)} times at ${formatRate(point.rate)}`;
  return (
    <Figure
      onReset={reset}
      id="drafts"
      title="Drafts accepted and thrown away"
      basis="Simulated: a minute of 200 tokens in and out; speculation is uncalibrated"
      problem={problem}
      scenario={frame.scenario}
      caption={`A step yields ${formatNumber(frame.tokensPerStep, 1)} tokens for the arithmetic of ${params.drafts + 1}; against the plain server, latency is ${times(points[0])} and ${times(points.at(-1)!)}.`}
    >
      <div className="columns">
        <Chart
          x={linearAxis(0, accepted.length)}
          y={linearAxis(0, 8)}
          heightPx={190}
          hideXTicks
          title={<Key of={{ ink: 'the model’s own token', decode: 'accepted', muted: 'thrown away' }} />}
          xTitle="One column for each step"
          description="For each step, the drafts that were accepted and those that were not."
        >
          <Boxes boxes={tiles((count) => range(count))} idea="decode" />
          <Boxes boxes={tiles((count) => [count])} idea="ink" />
          <Boxes boxes={tiles((count) => range(count + 1, params.drafts + 1))} idea="muted" opacity={0.3} />
        </Chart>
        <Chart
          x={linearAxis(0, 50, range(0, 51, 10), formatRate)}
          y={durationAxis(6000)}
          heightPx={166}
          title={
            <>
              Median latency <Key of={{ muted: 'plain', decode: 'with drafts' }} />
            </>
          }
          xTitle="Load"
          description="Median latency against load, with and without speculation."
        >
          <Line points={points.map(({ rate, plainMs }) => [rate, plainMs])} idea="muted" />
          <Line points={points.map(({ rate, ms }) => [rate, ms])} idea="decode" />
        </Chart>
      </div>
      <div className="controls needs-script">
        <Slider label="Drafts a step" {...bind('drafts')} stops={steps(1, 7)} />
        <Slider
          label="Acceptance"
          {...bind('acceptance')}
          stops={steps(0.2, 0.9, 0.1)}
          format={formatPercent}
        />
      </div>
    </Figure>
  );
}
