import { BOT } from '#content/bot.ts';
import { formatMs, formatMsAgainst, formatRate } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { durationAxis, linearAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Key } from '../charts/Key.tsx';
import { type Box, Boxes, Dot, Label, Level } from '../charts/marks.tsx';
import { Slider, steps } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

export function Lineup(opening: Shown<'lineup'>) {
  const { params, frame, bind, problem, reset } = useFigure('lineup', opening);
  const { totalsMs, serviceMs, spread } = frame;
  const count = totalsMs.length;
  const late = totalsMs.filter((ms) => ms > BOT.targetP99Ms).length;
  const y = durationAxis(Math.max(3000, spread.max * 1.12));

  const bars = (inOrderMs: number[]) => (
    <>
      <Boxes boxes={[[0, count, 0, serviceMs]]} idea="decode" />
      <Boxes boxes={inOrderMs.map((ms, i): Box => [i, i + 1, serviceMs, ms])} idea="wait" />
      <Level y={BOT.targetP99Ms} label="2 s target" end="left" />
    </>
  );

  return (
    <Figure
      onReset={reset}
      id="lineup"
      title="From single requests to percentiles"
      basis={`Simulated: ${count} requests on 2 slots`}
      problem={problem}
      scenario={frame.scenario}
      caption={`At ${formatRate(params.rate)}, half of the requests finish within ${formatMs(spread.p50)} and 99 in 100 within ${formatMsAgainst(spread.p99, BOT.targetP99Ms)}; ${late || 'none'} of the ${count} took longer than 2 s.`}
    >
      <div className="columns">
        <Chart
          x={linearAxis(0, count)}
          y={y}
          heightPx={200}
          hideXTicks
          title="Each request's latency, in order of arrival"
          description="One bar for each request. Long waits come in runs."
        >
          {bars(totalsMs)}
        </Chart>
        <Chart
          x={linearAxis(0, count)}
          y={y}
          heightPx={200}
          hideXTicks
          title="The same bars, sorted from fastest to slowest"
          description="The same bars sorted, with p50, p95 and p99 marked."
        >
          {bars(totalsMs.toSorted((a, b) => a - b))}
          {([50, 95, 99] as const).map((p) => (
            <g key={p}>
              <Dot at={[(count * p) / 100, spread[`p${p}`]]} idea="ink" radiusPx={4.5} />
              <Label
                at={[(count * p) / 100, spread[`p${p}`]]}
                anchor="end"
                side={p === 95 ? 'level' : 'above'}
              >
                {`p${p} ${formatMs(spread[`p${p}`])}`}
              </Label>
            </g>
          ))}
        </Chart>
      </div>
      <div className="columns">
        <Key of={{ wait: 'wait', decode: 'service' }} />
        <div className="needs-script">
          <Slider label="Load" {...bind('rate')} stops={steps(0.5, 2.4, 0.1)} format={formatRate} />
        </div>
      </div>
    </Figure>
  );
}
