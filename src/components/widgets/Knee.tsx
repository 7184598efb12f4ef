import { BOT } from '#content/bot.ts';
import { formatCount, formatNumber, formatPercent, formatRate } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { durationAxis, linearAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Boxes, Dot, Label, Level, Line, type Point } from '../charts/marks.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { Slider } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

const TOP_MS = 10_000;
const ARRIVALS = { even: 'Evenly spaced', poisson: 'Random', bursty: 'Bursty' };

function verdict({ breaksAt, capacity, points }: Shown<'knee'>['frame']): string {
  if (breaksAt === null)
    return `p99 stays under 2 s up to ${formatPercent(points.at(-1)!.utilisation)} utilisation, the highest tried`;
  if (breaksAt === 0) return 'p99 is over 2 s even when the server is nearly idle';
  return `p99 passes 2 s at about ${formatRate(Number((breaksAt * capacity).toPrecision(2)))}, when the server is ${formatPercent(breaksAt)} busy`;
}

export function Knee(opening: Shown<'knee'>) {
  const { params, frame, bind, problem, reset } = useFigure('knee', opening);
  const { points, capacity, breaksAt } = frame;
  const curve = (of: 'p50Ms' | 'p99Ms') => points.map((point): Point => [point.utilisation, point[of]]);
  const labelled = (of: 'p50Ms' | 'p99Ms', underMs: number) =>
    curve(of).findLast(([, ms]) => ms < underMs) ?? [0.1, underMs];

  return (
    <Figure
      onReset={reset}
      id="knee"
      title="The knee comes before capacity"
      basis={`Simulated: ${formatNumber(frame.requests)} requests at each load`}
      problem={problem}
      scenario={frame.scenario}
      caption={`With ${ARRIVALS[params.arrivals].toLowerCase()} arrivals on ${formatCount(params.slots, 'slot')} (capacity ${formatRate(capacity)}), ${verdict(frame)}.`}
    >
      <Chart
        x={linearAxis(0, 1, [0, 0.25, 0.5, 0.75, 1], formatPercent)}
        y={durationAxis(TOP_MS, 6)}
        heightPx={280}
        title="Latency in the long run"
        xTitle={`Utilisation: load as a share of ${formatRate(capacity)}`}
        description="p50 and p99 latency against utilisation."
      >
        {breaksAt !== null && <Boxes boxes={[[breaksAt, 1, 0, TOP_MS]]} idea="fail" opacity={0.08} />}
        <Level y={BOT.targetP99Ms} label="2 s target" end="left" />
        <Line points={curve('p50Ms')} idea="muted" />
        <Line points={curve('p99Ms')} idea="ink" />
        <Label at={labelled('p99Ms', 8000)} anchor="end">
          p99
        </Label>
        <Label at={labelled('p50Ms', 1500)} idea="muted" anchor="middle" side="below">
          p50
        </Label>
        {breaksAt !== null && (
          <Label at={[breaksAt, TOP_MS]} idea="fail" side="below" anchor={breaksAt > 0.7 ? 'end' : 'start'}>
            target missed →
          </Label>
        )}
        {Boolean(breaksAt) && <Dot at={[breaksAt!, BOT.targetP99Ms]} idea="fail" />}
      </Chart>
      <div className="columns needs-script">
        <Segmented label="Arrivals" {...bind('arrivals')} options={ARRIVALS} />
        <Slider label="Slots" {...bind('slots')} stops={[1, 2, 4, 8, 16, 32]} />
      </div>
    </Figure>
  );
}
