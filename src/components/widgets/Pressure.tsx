import { formatCount, formatMs } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Figure } from '../charts/Figure.tsx';
import { Panels } from '../charts/Panels.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { Slider, steps } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

export function Pressure(opening: Shown<'pressure'>) {
  const { frame, bind, problem, reset } = useFigure('pressure', opening);
  return (
    <Figure
      onReset={reset}
      id="pressure"
      title="When the cache fills"
      basis="Simulated: Llama-2-13B on an H100, 3/s, up to 256 at once"
      problem={problem}
      scenario={frame.scenario}
      caption={`At most ${frame.mostRunning} run at once, with ${formatCount(frame.preemptions, 'preemption')}; p99 TTFT is ${formatMs(frame.ttftP99Ms)}, and the longest pause in an answer is ${formatMs(frame.longestGapMs)}.`}
    >
      <Panels panels={frame.panels} heightPx={130} />
      <div className="columns needs-script">
        <Slider
          label="Median answer"
          {...bind('answerTokens')}
          stops={steps(200, 900, 100)}
          format={(tokens) => formatCount(tokens, 'token')}
        />
        <Segmented label="Server" {...bind('kind')} options={{ vllm: 'vLLM', tgi: 'TGI' }} />
      </div>
    </Figure>
  );
}
