import { BOT } from '#content/bot.ts';
import { formatCount, formatDollars, formatMs, formatNumber, formatRate } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { durationAxis, logAxis } from '../charts/axes.ts';
import { Bars } from '../charts/Bars.tsx';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Key } from '../charts/Key.tsx';
import { Dot, Level, Line, type Point } from '../charts/marks.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { Slider, steps } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

type Frame = Shown<'frontier'>['frame'];
const ON_OFF = { off: 'Off', on: 'On' };
const curve = ({ points }: Frame, of: 'p99Ms' | 'queueMs') =>
  points.map((point): Point => [point.rate, point[of]]);

/** With `load`, every lever and the bill for that load. Without, only the cliff and two ways out. */
export function Frontier({ load, ...opening }: Shown<'frontier'> & { load?: number }) {
  const { params, frame, controls, bind, problem, reset } = useFigure('frontier', opening, {
    local: { price: 3 },
  });
  const { price } = controls;
  const gpusFor = ({ mostRate }: Frame, gpuCount: string) => Math.ceil(load! / mostRate) * Number(gpuCount);
  const gpus = [gpusFor(opening.frame, '1'), gpusFor(frame, params.gpuCount)];
  const carries = `One replica keeps the promise up to ${formatRate(Number(frame.mostRate.toPrecision(2)))}`;
  const perMillion = (1e6 * price * gpus[1]) / (3600 * load! * BOT.outputTokens);

  return (
    <Figure
      onReset={reset}
      id={load ? 'frontier' : 'cliff-again'}
      title={load ? 'The frontier and the bill' : 'The cliff again, step by step'}
      basis={`Simulated: the bot on H100s, ${formatNumber(frame.requests)} requests at each load`}
      problem={problem}
      scenario={frame.scenario}
      caption={
        load
          ? `${carries}, so ${formatRate(load)} takes ${formatCount(gpus[1], 'GPU')} at ${formatDollars(perMillion)} a million output tokens. ${frame.caveat ?? ''}`
          : `${carries}, where p99 of the wait is only ${formatMs(frame.points.find(({ rate }) => rate >= frame.mostRate)!.queueMs)}. ${frame.caveat ?? ''}`
      }
    >
      <Chart
        x={logAxis(1, load ? 300 : 40, [1, 3, 10, 30, 100, 300], formatRate)}
        y={durationAxis(frame.topMs)}
        heightPx={220}
        title={
          <>
            p99 <Key of={{ ink: 'total', wait: 'wait', ...(load && { muted: 'total, with no levers' }) }} />
          </>
        }
        xTitle="Load on one replica (log scale)"
        description="p99 latency against load."
      >
        <Level y={BOT.targetP99Ms} label="2 s target" />
        {load && <Line points={curve(opening.frame, 'p99Ms')} idea="muted" />}
        <Line points={curve(frame, 'queueMs')} idea="wait" />
        <Line points={curve(frame, 'p99Ms')} idea="ink" />
        <Dot at={[frame.mostRate, BOT.targetP99Ms]} idea="fail" />
      </Chart>
      {load && (
        <Bars
          title={`The hourly bill for ${formatRate(load)}`}
          rows={['No levers', 'Your levers'].map((name, i) => ({
            label: `${name}: ${formatCount(gpus[i], 'GPU')}`,
            parts: [[i ? 'ink' : 'muted', gpus[i]]],
            reading: formatDollars(price * gpus[i]),
          }))}
        />
      )}
      <div className="switches needs-script">
        <Segmented
          label="Weights"
          {...bind('weights')}
          options={{
            bf16: load ? 'bf16' : '2 bytes',
            fp8: load ? 'fp8' : '1 byte',
            ...(load && { int4: 'int4' }),
          }}
        />
        {load && <Segmented label="Cache" {...bind('kvCache')} options={{ bf16: 'bf16', fp8: 'fp8' }} />}
        {load && <Segmented label="Shared prefix" {...bind('prefix')} options={ON_OFF} />}
        {load && <Segmented label="Speculation" {...bind('drafts')} options={ON_OFF} />}
        <Segmented
          label="GPUs in a replica"
          {...bind('gpuCount')}
          options={{ 1: '1', 2: '2', ...(load && { 4: '4' }) }}
        />
        {load && (
          <Slider
            label="Assumed GPU-hour"
            {...bind('price')}
            stops={steps(1, 8, 0.25)}
            format={formatDollars}
          />
        )}
      </div>
    </Figure>
  );
}
