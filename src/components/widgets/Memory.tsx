import { range } from 'd3-array';
import { formatGb, formatNumber } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { linearAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { type Box, Boxes, Label } from '../charts/marks.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { Slider } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

const ROWS = 4;

export function Memory(opening: Shown<'memory'>) {
  const { params, frame, bind, problem, reset } = useFigure('memory', opening);
  const { totalBytes, weightBytes, poolBytes, heldBytes, usedBytes, fits } = frame;
  const running = Math.min(params.requests, fits);
  const tooLong = frame.passedContextTokens
    ? ` That is only the sum: this model refuses a request of over ${formatNumber(frame.passedContextTokens)} tokens.`
    : '';
  // Four to a column, so each tile's area is its share of memory.
  const tiles = (bytes: number) =>
    range(running).map((i): Box => {
      const [column, row] = [Math.floor(i / ROWS), i % ROWS];
      const fromBytes = weightBytes + column * heldBytes * ROWS;
      const widthBytes = heldBytes * ROWS;
      const height = Math.min(1, (weightBytes + poolBytes - fromBytes) / widthBytes);
      const tallness = 1 / height;
      return [
        fromBytes + 0.08 * widthBytes * height,
        fromBytes + (0.08 + (0.92 * bytes) / heldBytes) * widthBytes * height,
        row * tallness,
        (row + 1) * tallness - 0.07,
      ];
    });

  return (
    <Figure
      onReset={reset}
      id="memory"
      title="One H100’s memory, filling by request"
      basis={`Napkin: ${formatNumber(frame.kvBytesPerToken)} bytes a token`}
      problem={problem}
      scenario={frame.scenario}
      caption={`The weights and workspace leave ${formatGb(poolBytes)}, and each request holds ${formatGb(heldBytes)}, so ${formatNumber(fits)} fit: ${running} running, and ${params.requests - running || 'none'} waiting.${tooLong}`}
    >
      <Chart
        x={linearAxis(0, totalBytes, range(20e9, 81e9, 20e9), formatGb)}
        y={linearAxis(0, ROWS + 0.9)}
        heightPx={150}
        description="The weights, then one tile for each request's cache."
      >
        <Boxes boxes={[[0, weightBytes, 0, ROWS]]} idea="muted" />
        <Boxes boxes={[[weightBytes + poolBytes, totalBytes, 0, ROWS]]} idea="muted" opacity={0.25} />
        <Boxes boxes={tiles(heldBytes)} idea="kv" opacity={0.25} />
        <Boxes boxes={tiles(usedBytes)} idea="kv" />
        <Label at={[0, ROWS]} idea="muted">
          weights
        </Label>
        <Label at={[weightBytes + poolBytes / 2, ROWS]} idea="kv" anchor="middle">
          KV cache
        </Label>
        <Label at={[totalBytes, ROWS]} idea="muted">
          spare
        </Label>
      </Chart>
      <div className="controls needs-script">
        <Slider label="Requests" {...bind('requests')} stops={[1, 2, 8, 16, 32, 64, 128, 256, 512]} />
        <Slider
          label="Tokens in each"
          {...bind('tokens')}
          stops={[500, 1000, 1700, 3000, 5000, 8192]}
          format={formatNumber}
        />
        <Segmented
          label="Model"
          {...bind('model')}
          options={{ 'llama-3.1-8b': 'Llama-3.1-8B', 'llama-2-13b': 'Llama-2-13B' }}
        />
        <Segmented
          label="Each request takes"
          {...bind('allocation')}
          options={{ paged: 'What it uses', reserved: 'Room for 8,192' }}
        />
      </div>
    </Figure>
  );
}
