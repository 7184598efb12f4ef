import { sum } from 'd3-array';
import { formatCount, formatMs, formatPercent } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Bars } from '../charts/Bars.tsx';
import { Figure } from '../charts/Figure.tsx';
import type { Idea } from '../charts/idea.ts';
import { Slider } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

const tokens = (count: number) => formatCount(count, 'token');

export function Waterfall(opening: Shown<'waterfall'>) {
  const { frame, bind, problem, reset } = useFigure('waterfall', opening);
  const phases: [string, Idea, number][] = [
    ['Network', 'muted', frame.networkMs],
    ['Retrieval', 'muted', frame.retrievalMs],
    ['Queue', 'wait', frame.queueMs],
    ['Prefill', 'prefill', frame.prefillMs],
    ['Decode', 'decode', frame.decodeMs],
  ];
  const before = (count: number) => sum(phases.slice(0, count), (phase) => phase[2]);
  const totalMs = before(5);
  const [longest, , longestMs] = phases.reduce((a, b) => (b[2] > a[2] ? b : a));

  return (
    <Figure
      onReset={reset}
      id="waterfall"
      title="One request, phase by phase"
      basis="Napkin: rules of thumb; network and retrieval are assumed"
      problem={problem}
      scenario={frame.scenario}
      caption={`The first token arrives after ${formatMs(before(4))} and the last after ${formatMs(totalMs)}; ${longest.toLowerCase()} is ${formatPercent(longestMs / totalMs)} of the whole.`}
    >
      <Bars
        title="From sending the request. The upright line is the first token."
        max={Math.max(2000, totalMs)}
        limit={before(4)}
        rows={phases.map(([label, idea, ms], i) => ({
          label,
          from: before(i),
          parts: [[idea, ms]],
          reading: formatMs(ms),
        }))}
      />
      <div className="controls needs-script">
        <Slider
          label="Prompt"
          {...bind('promptTokens')}
          stops={[200, 750, 1500, 3000, 6000, 12_000, 25_000, 50_000, 100_000]}
          format={tokens}
        />
        <Slider
          label="Answer"
          {...bind('outputTokens')}
          stops={[1, 10, 25, 50, 100, 200, 400, 800]}
          format={tokens}
        />
        <Slider
          label="Model"
          {...bind('paramsB')}
          stops={[1, 3, 8, 13, 32, 70]}
          format={(size) => `${size}B`}
        />
        <Slider label="Queue" {...bind('queueMs')} stops={[0, 100, 250, 500, 1000, 2500]} format={formatMs} />
      </div>
    </Figure>
  );
}
