import { formatMs, formatNumber, formatPercent } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Figure } from '../charts/Figure.tsx';
import { Panels } from '../charts/Panels.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { Slider, steps } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

export function Dashboards(opening: Shown<'dashboards'>) {
  const { frame, controls, bind, problem, reset } = useFigure('dashboards', opening, {
    local: { shown: 'host' },
  });
  const busy = frame.host.find(({ id }) => id === 'gpu')!.lines[0].values;
  return (
    <Figure
      onReset={reset}
      id="dashboards"
      title="Two dashboards, one incident"
      basis="Simulated: the bot on vLLM at 10/s, scraped every 15 s"
      problem={problem}
      scenario={frame.scenario}
      caption={`GPU utilisation goes from ${formatPercent(busy[10]!)} to ${formatPercent(busy.at(-1)!)}, while p99 latency over these minutes is ${formatMs(frame.totalP99Ms)}.`}
    >
      <div className="columns needs-script">
        <Segmented
          label="Show"
          {...bind('shown')}
          options={{ host: 'The usual dashboard', both: 'The server’s own too' }}
        />
        <Slider
          label="Prompt tokens, from minute four"
          {...bind('promptTokens')}
          stops={steps(1500, 3000, 100)}
          format={formatNumber}
        />
      </div>
      <div style={{ ['--panel' as string]: '14rem' }}>
        <Panels panels={frame.host} heightPx={70} />
      </div>
      <div className="reveal" data-shown={controls.shown === 'both'}>
        <Panels panels={frame.serving} />
      </div>
    </Figure>
  );
}
