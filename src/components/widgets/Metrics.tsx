import { SERVERS } from '#engine/telemetry/names.ts';
import { formatRate } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Figure } from '../charts/Figure.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { Slider, steps } from '../controls/Slider.tsx';
import { download } from '../layout/download.ts';
import { useFigure } from './use-figure.ts';

export function Metrics(opening: Shown<'metrics'>) {
  const { params, frame, bind, problem, reset } = useFigure('metrics', opening);
  return (
    <Figure
      onReset={reset}
      id="metrics"
      title="What /metrics says, line by line"
      basis="Simulated after one minute, with real names; most buckets left out"
      problem={problem}
      scenario={frame.scenario}
      caption={`${SERVERS[params.server]} ${frame.lacks.length > 0 ? `has no series for ${frame.lacks.join(', or for ')}` : 'has a series for every signal in this chapter'}.`}
    >
      <div className="switches needs-script">
        <Segmented label="Server" {...bind('server')} options={SERVERS} />
        <Slider label="Load" {...bind('rate')} stops={steps(2, 24, 2)} format={formatRate} />
        <button
          type="button"
          className="button"
          onClick={() => download(`${params.server}.prom`, frame.text)}
        >
          Download all of it
        </button>
      </div>
      <div>
        {frame.families.map(({ lines, meaning }) => (
          <div key={meaning} className="columns annotated">
            <code>{lines.join('\n')}</code>
            <p>{meaning}</p>
          </div>
        ))}
      </div>
    </Figure>
  );
}
