import { max, range } from 'd3-array';
import { formatMs, formatNumber } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { durationAxis, linearAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Key } from '../charts/Key.tsx';
import { type Box, Boxes, Dots, type Point, Upright } from '../charts/marks.tsx';
import { Slider } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

export function Stall(opening: Shown<'stall'>) {
  const { frame, bind, problem, reset } = useFigure('stall', opening);
  const { steps, streams, arrivesMs, firstTokenMs } = frame;
  const x = durationAxis(frame.windowMs, 6);
  const boxes = (hasPrefill: boolean) =>
    steps
      .filter((step) => step.hasPrefill === hasPrefill)
      .map(({ fromMs, ms }): Box => [fromMs + 1, fromMs + ms - 1, 0, 0.55]);
  const endsMs = steps.map(({ fromMs, ms }) => fromMs + ms);
  return (
    <Figure
      onReset={reset}
      id="stall"
      title="One long prompt, and everyone else"
      basis={`Simulated: ${streams} streams of Llama-2-13B on an A100`}
      problem={problem}
      scenario={frame.scenario}
      caption={`The usual gap is ${formatMs(steps[0].ms)} and the longest is ${formatMs(max(steps, ({ ms }) => ms)!)}; the newcomer’s TTFT is ${formatMs(firstTokenMs - arrivesMs)}.`}
    >
      <Chart
        x={x}
        y={linearAxis(0, 1)}
        heightPx={56}
        hideXTicks
        title={
          <>
            The GPU’s steps <Key of={{ decode: 'decode only', prefill: 'with prefill' }} />
          </>
        }
        description="Each step as a block along the clock."
      >
        <Boxes boxes={boxes(false)} idea="decode" />
        <Boxes boxes={boxes(true)} idea="prefill" />
        <Upright x={arrivesMs} label="a prompt arrives" />
      </Chart>
      <Chart
        x={x}
        y={linearAxis(-1, streams + 1)}
        heightPx={120}
        title="Tokens reaching each reader, with the newcomer at the bottom"
        description="One row of dots for each stream. All have the same gap."
      >
        <Dots
          points={range(1, streams + 1).flatMap((row) => endsMs.map((ms): Point => [ms, row]))}
          idea="decode"
        />
        <Boxes boxes={[[arrivesMs, firstTokenMs, -0.25, 0.25]]} idea="prefill" />
        <Dots points={endsMs.filter((ms) => ms >= firstTokenMs - 1).map((ms): Point => [ms, 0])} idea="ink" />
      </Chart>
      <div className="controls needs-script">
        <Slider
          label="Chunk size"
          {...bind('chunk')}
          stops={[64, 128, 256, 512, 1024, 2048, 4096]}
          format={formatNumber}
        />
        <Slider
          label="Prompt tokens"
          {...bind('promptTokens')}
          stops={[100, 350, 1000, 2000, 3500]}
          format={formatNumber}
        />
      </div>
    </Figure>
  );
}
