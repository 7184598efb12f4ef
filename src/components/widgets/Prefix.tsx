import { formatCount, formatMs, formatPercent } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Bars } from '../charts/Bars.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Key } from '../charts/Key.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { Slider, steps } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

export function Prefix(opening: Shown<'prefix'>) {
  const { frame, bind, problem, reset } = useFigure('prefix', opening);
  return (
    <Figure
      onReset={reset}
      id="prefix"
      title="A shared prefix"
      basis="Simulated: six 1,500-token prompts on two topics"
      problem={problem}
      scenario={frame.scenario}
      caption={
        frame.hitShare > 0
          ? `The first request on each topic pays in full and the rest reuse its work, so ${formatPercent(frame.hitShare)} of these prompt tokens cost nothing.`
          : 'The prompts differ from their first token, so nothing can be reused.'
      }
    >
      <Bars
        title={
          <>
            Each prompt, and its TTFT <Key of={{ kv: 'already cached', prefill: 'prefilled' }} />
          </>
        }
        rows={frame.rows.map(({ topic, cached, computed, ttftMs }, i) => ({
          label: `${i + 1}. ${topic}`,
          parts: [
            ['kv', cached],
            ['prefill', computed],
          ],
          reading: formatMs(ttftMs),
        }))}
      />
      <div className="columns needs-script">
        <Slider
          label="Instructions and articles"
          {...bind('sharedTokens')}
          stops={steps(200, 1400, 200)}
          format={(tokens) => formatCount(tokens, 'token')}
        />
        <Segmented
          label="The prompt opens with"
          {...bind('first')}
          options={{ articles: 'The shared text', name: 'The customer’s name' }}
        />
      </div>
    </Figure>
  );
}
