import { groups } from 'd3-array';
import accuracy from '#content/accuracy.json';
import { type GpuId, GPUS } from '#engine/hardware/gpus.ts';
import { formatMs } from '#text/format.ts';
import { logAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Dot, Line } from '../charts/marks.tsx';

const AXIS = logAxis(2, 150, [3, 10, 30, 100], formatMs);

export function Predictions() {
  const plotted = accuracy.series.filter(({ points }) => points.length > 0);
  return (
    <Figure
      id="predictions"
      title="Predicted against measured time per token"
      basis="Simulated against measured; log scales"
      caption="Each dot is one measurement. On the solid line the prediction is exact; the dashed lines are 20% either side."
    >
      <div className="columns" style={{ ['--column' as string]: '16rem' }}>
        {groups(plotted, ({ gpu }) => GPUS[gpu as GpuId].name).map(([name, series]) => (
          <Chart
            key={name}
            x={AXIS}
            y={AXIS}
            heightPx={250}
            title={`${name}: predicted`}
            xTitle="Measured"
            description={`Predicted against measured time per token on the ${name}.`}
          >
            {[0.8, 1, 1.2].map((ratio) => (
              <Line
                key={ratio}
                points={[
                  [2, 2 * ratio],
                  [150, 150 * ratio],
                ]}
                idea="muted"
                dashed={ratio !== 1}
              />
            ))}
            {series
              .flatMap(({ points }) => points)
              .map(([, measuredMs, predictedMs], i) => (
                <Dot key={i} at={[measuredMs, predictedMs]} idea="decode" radiusPx={3.2} />
              ))}
          </Chart>
        ))}
      </div>
    </Figure>
  );
}
