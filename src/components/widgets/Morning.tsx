import { max, range } from 'd3-array';
import { BOT } from '#content/bot.ts';
import { formatClock, formatMsAgainst, formatNumber, formatRate } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { countAxis, linearAxis, logDurationAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { type Box, Boxes, Level, Line, type Point } from '../charts/marks.tsx';
import { Slider, steps } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

function aftermath({ frame, params }: Shown<'morning'>): string {
  if (frame.drainedHour === null) return `the line is still there at ${formatClock(frame.clock.to)}`;
  if (params.spikeRate > frame.capacity)
    return `the line is not gone until ${formatClock(frame.drainedHour)}`;
  return 'no lasting line forms';
}

export function Morning(opening: Shown<'morning'>) {
  const { params, frame, bind, problem, reset } = useFigure('morning', opening);
  const { windows, capacity, clock } = frame;
  const x = linearAxis(clock.from, clock.to, range(clock.from, clock.to + 1), formatClock);
  const bars = (from: number, of: 'rate' | 'waitingAtEnd') =>
    windows.map((window): Box => [window.fromHour, window.toHour, from, window[of]]);

  return (
    <Figure
      onReset={reset}
      id="morning"
      title="The morning, on the clock"
      basis="Simulated: six hours, in five-minute windows"
      problem={problem}
      scenario={frame.scenario}
      caption={`A load of ${formatRate(params.spikeRate)} meets a capacity of ${formatRate(capacity)}: p99 for that hour's requests is ${formatMsAgainst(frame.spikeP99Ms, BOT.targetP99Ms)}, and ${aftermath({ frame, params })}.`}
    >
      <Chart
        x={x}
        y={linearAxis(0, 12, [0, 5, 10], formatRate)}
        heightPx={90}
        hideXTicks
        title="Load against capacity"
        description="Requests arriving each second, with the part above capacity marked."
      >
        <Boxes boxes={bars(0, 'rate')} idea="muted" opacity={0.45} />
        <Boxes boxes={bars(capacity, 'rate')} idea="fail" />
        <Level y={capacity} label={`capacity ${formatRate(capacity)}`} />
      </Chart>
      <Chart
        x={x}
        y={countAxis(
          Math.max(
            100,
            max(windows, (window) => window.waitingAtEnd)!,
          ),
          formatNumber,
          3,
        )}
        heightPx={90}
        hideXTicks
        title={
          <span className="idea" data-idea="wait">
            Requests waiting
          </span>
        }
        description="The backlog through the morning."
      >
        <Boxes boxes={bars(0, 'waitingAtEnd')} idea="wait" />
      </Chart>
      <Chart
        x={x}
        y={logDurationAxis(500, 25_000_000)}
        heightPx={130}
        title="p99 of the requests that arrived in each window (log scale)"
        description="p99 latency through the morning, against the 2 second target."
      >
        <Line
          points={windows.flatMap(({ fromHour, toHour, p99Ms }): Point[] => [
            [fromHour, p99Ms],
            [toHour, p99Ms],
          ])}
          idea={frame.spikeP99Ms > BOT.targetP99Ms ? 'fail' : 'ink'}
        />
        <Level y={BOT.targetP99Ms} label="2 s target" />
      </Chart>
      <div className="controls needs-script">
        <Slider label="Load, 9 to 10" {...bind('spikeRate')} stops={steps(1, 8, 0.5)} format={formatRate} />
        <Slider label="Slots" {...bind('slots')} stops={steps(1, 8)} />
      </div>
    </Figure>
  );
}
