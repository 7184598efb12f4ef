import { formatMs, formatNumber, formatShort } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { countAxis, durationAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Dot, Dots, Label, Level, Line, type Point } from '../charts/marks.tsx';
import { Slider } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

export function Tradeoff(opening: Shown<'tradeoff'>) {
  const { frame, bind, problem, reset } = useFigure('tradeoff', opening);
  const { points, chosen } = frame;
  const at = ({ tokensPerSecond, tpotMs }: typeof chosen): Point => [tokensPerSecond, tpotMs];
  const times = (of: 'tokensPerSecond' | 'tpotMs') => formatNumber(chosen[of] / points[0][of], 1);
  return (
    <Figure
      onReset={reset}
      id="tradeoff"
      title="Throughput against latency"
      basis="Simulated: the bot’s model on an H100, held at each batch size"
      problem={problem}
      scenario={frame.scenario}
      caption={
        chosen.batch === 1
          ? `Alone, a request gets a token every ${formatMs(chosen.tpotMs)}. Raise the batch to see what company costs it.`
          : `A batch of ${chosen.batch} makes ${times('tokensPerSecond')} times the tokens of a batch of one, and each reader waits ${times('tpotMs')} times as long for every token.`
      }
    >
      <Chart
        x={countAxis(Math.max(4000, points.at(-1)!.tokensPerSecond), formatShort, 4)}
        y={durationAxis(Math.max(60, 1.1 * points.at(-1)!.tpotMs))}
        heightPx={230}
        title="TPOT"
        xTitle="Output tokens a second, all requests together"
        description="Time per token rises slowly with throughput, and then steeply."
      >
        <Level y={points[0].tpotMs} label="if slots were independent" idea="muted" />
        <Line points={points.map(at)} idea="decode" />
        <Dots points={points.map(at)} idea="decode" />
        <Dot at={at(chosen)} idea="ink" radiusPx={7} />
        <Label
          at={at(chosen)}
          anchor={chosen.batch > 8 ? 'end' : 'start'}
        >{`batch ${chosen.batch}: ${formatMs(chosen.tpotMs)}`}</Label>
      </Chart>
      <div className="controls needs-script">
        <Slider label="Batch" {...bind('batch')} stops={points.map(({ batch }) => batch)} />
        <Slider
          label="Prompt tokens"
          {...bind('promptTokens')}
          stops={[100, 500, 1000, 1500, 2000]}
          format={formatNumber}
        />
      </div>
    </Figure>
  );
}
