import { formatMs, formatPercent } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { durationAxis, linearAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { type Box, Boxes } from '../charts/marks.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { Slider } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

export function Batching(opening: Shown<'batching'>) {
  const { params, frame, bind, problem, reset } = useFigure('batching', opening);
  const { fixed, continuous } = frame;
  const x = durationAxis(Math.max(fixed.durationMs, continuous.durationMs), 7);
  const chart = (name: string, { lanes, durationMs }: typeof fixed, isLast: boolean) => (
    <Chart
      x={x}
      y={linearAxis(0, params.slots)}
      heightPx={100}
      hideXTicks={!isLast}
      title={`${name}: done in ${formatMs(durationMs)}`}
      description="One row for each slot, and one bar for each request."
    >
      <Boxes
        boxes={lanes.map(({ startMs, finishMs, slot }): Box => [
          startMs + x.max / 400,
          finishMs,
          params.slots - slot - 0.85,
          params.slots - slot,
        ])}
        idea="decode"
      />
    </Chart>
  );
  return (
    <Figure
      onReset={reset}
      id="batching"
      title="Static and continuous batches"
      basis={`Simulated: the same ${fixed.lanes.length} waiting requests`}
      problem={problem}
      scenario={fixed.scenario}
      caption={`Static batches leave ${formatPercent(Math.max(0, fixed.idleShare))} of the slots’ time empty, and continuous batching ${formatPercent(Math.max(0, continuous.idleShare))}.`}
    >
      {chart('Static', fixed, false)}
      {chart('Continuous', continuous, true)}
      <div className="columns needs-script">
        <Segmented
          label="Answer lengths"
          {...bind('lengths')}
          options={{ varied: 'Varied', equal: 'All 200 tokens' }}
        />
        <Slider label="Slots" {...bind('slots')} stops={[2, 3, 4, 6, 8]} />
      </div>
    </Figure>
  );
}
