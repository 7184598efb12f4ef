import { formatCount, formatMs, formatNumber } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { durationAxis, linearAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Key } from '../charts/Key.tsx';
import { type Box, Boxes } from '../charts/marks.tsx';
import { Slider, steps } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

type Moment = keyof Shown<'loops'>['frame']['rows'][number];

export function Loops(opening: Shown<'loops'>) {
  const { params, frame, bind, problem, reset } = useFigure('loops', opening);
  const { rows, trueP99Ms, reportedP99Ms } = frame;
  const bars = (from: Moment, to: Moment) =>
    rows.map((row, i): Box => [row[from], row[to], rows.length - i - 0.8, rows.length - i]);
  const chart = (title: string, timedFrom: Moment, p99Ms: number) => (
    <Chart
      x={durationAxis(Math.max(4200, rows.at(-1)!.finishMs))}
      y={linearAxis(0, rows.length)}
      heightPx={150}
      title={`${title}: p99 ${formatNumber(p99Ms)} ms`}
      description="Each request as a bar, with the part that is timed in colour."
    >
      <Boxes boxes={bars('dueMs', timedFrom)} idea="muted" opacity={0.2} />
      <Boxes boxes={bars(timedFrom, 'startMs')} idea="wait" />
      <Boxes boxes={bars('startMs', 'finishMs')} idea="decode" />
    </Chart>
  );
  return (
    <Figure
      onReset={reset}
      id="loops"
      title="Two testers, one server"
      basis="Simulated: eight requests, one slot, 500 ms each"
      problem={problem}
      scenario={frame.scenario}
      caption={
        reportedP99Ms < trueP99Ms
          ? `The server does the same work at the same moments, yet with ${formatCount(params.inFlight, 'request')} in flight the tester reports ${formatMs(reportedP99Ms)} where users would wait ${formatMs(trueP99Ms)}.`
          : `The cap never holds a request back, so both report ${formatMs(trueP99Ms)}.`
      }
    >
      <div className="columns">
        {chart('Open loop', 'dueMs', trueP99Ms)}
        {chart('Closed loop', 'sentMs', reportedP99Ms)}
      </div>
      <Key of={{ wait: 'wait', decode: 'service', muted: 'held back by the tester, and not timed' }} />
      <div className="controls needs-script">
        <Slider label="Most in flight" {...bind('inFlight')} stops={steps(1, 8)} />
        <Slider
          label="Requests due every"
          {...bind('apartMs')}
          stops={steps(100, 600, 100)}
          format={formatMs}
        />
      </div>
    </Figure>
  );
}
