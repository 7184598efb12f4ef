import { SERVERS } from '#engine/telemetry/names.ts';
import { formatMs, formatRate } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { durationAxis, linearAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { type Box, Boxes, Dots, Label, Line, type Point } from '../charts/marks.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { Slider, steps } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

export function Buckets(opening: Shown<'buckets'>) {
  const { params, frame, bind, problem, reset } = useFigure('buckets', opening);
  const { valuesMs, edgesMs, trueMs, shownMs } = frame;
  const x = durationAxis(1.3 * Math.max(trueMs, shownMs));
  const mark = (ms: number, height: number, idea: 'ink' | 'fail', name: string) => (
    <>
      <Line
        points={[
          [ms, 0],
          [ms, height],
        ]}
        idea={idea}
      />
      <Label at={[ms, height]} idea={idea} side="level">{`${name} ${formatMs(ms)}`}</Label>
    </>
  );
  return (
    <Figure
      onReset={reset}
      id="buckets"
      title="The true p99, and the dashboard’s"
      basis={`Simulated: ${valuesMs.length} requests, in ${SERVERS[params.server]}’s real buckets`}
      problem={problem}
      scenario={frame.scenario}
      caption={`The true p99 is ${formatMs(trueMs)}. From the bucket counts alone, Prometheus says ${formatMs(shownMs)}.`}
    >
      <Chart
        x={x}
        y={linearAxis(0, 1.4)}
        heightPx={170}
        title="Each dot is a request, and each stripe is a bucket"
        description="Requests against the edges of a histogram's buckets."
      >
        <Boxes
          boxes={edgesMs.flatMap((ms, i): Box[] => (i % 2 ? [] : [[edgesMs[i - 1] ?? 0, ms, 0, 1]]))}
          idea="muted"
          opacity={0.18}
        />
        <Dots
          points={valuesMs.map((ms, i): Point => [ms, 0.03 + (0.94 * i) / valuesMs.length])}
          idea={params.timer === 'queue' ? 'wait' : 'decode'}
        />
        {mark(trueMs, 1.1, 'ink', 'true')}
        {mark(shownMs, 1.3, 'fail', 'dashboard')}
      </Chart>
      <div className="switches needs-script">
        <Segmented label="Buckets of" {...bind('server')} options={SERVERS} />
        <Segmented label="Timer" {...bind('timer')} options={{ queue: 'Queue', e2e: 'Total' }} />
        <Slider label="Load" {...bind('rate')} stops={steps(2, 24, 2)} format={formatRate} />
      </div>
    </Figure>
  );
}
