import { formatMs, formatNumber, formatPercent } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Bars } from '../charts/Bars.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Key } from '../charts/Key.tsx';
import { Panels } from '../charts/Panels.tsx';
import { Slider } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

const seconds = (count: number) => formatMs(1000 * count);

export function Autoscalers(opening: Shown<'autoscalers'>) {
  const { frame, bind, problem, reset } = useFigure('autoscalers', opening);
  const { results } = frame;
  const bars = (
    title: string,
    of: 'gpuHours' | 'lateShare',
    max: number,
    format: (value: number) => string,
  ) => (
    <Bars
      title={title}
      max={max}
      rows={results.map((result) => ({
        label: result.label,
        parts: [[result.idea, result[of]]],
        reading: result.gpuHours ? format(result[of]) : '…',
      }))}
    />
  );
  const inFlight = results.at(-1)!;
  return (
    <Figure
      onReset={reset}
      id="autoscalers"
      title="Three autoscalers, one rush"
      basis="Simulated: Kubernetes’ rules, from 1 to 8 replicas"
      problem={problem}
      scenario={frame.scenario}
      caption={`Scaling on requests in flight takes ${formatNumber(inFlight.gpuHours, 1)} GPU-hours, and ${formatPercent(inFlight.lateShare, 1)} of people wait over a second for their first token.`}
    >
      <Key of={Object.fromEntries(results.map(({ idea, label }) => [idea, `scaling on ${label}`]))} />
      <Panels panels={frame.panels} heightPx={120} />
      <div className="columns">
        {bars('GPU-hours', 'gpuHours', 4, (hours) => formatNumber(hours, 1))}
        {bars('TTFT over 1 s', 'lateShare', 0.6, (share) => formatPercent(share, 1))}
      </div>
      <div className="controls needs-script">
        <Slider
          label="The rush builds over"
          {...bind('riseSeconds')}
          stops={[5, 60, 180, 360, 600]}
          format={seconds}
        />
        <Slider
          label="Cold start"
          {...bind('coldStartSeconds')}
          stops={[15, 60, 120, 240, 420]}
          format={seconds}
        />
      </div>
    </Figure>
  );
}
