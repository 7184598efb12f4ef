import { formatCount, formatMs, formatNumber, formatShort } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { logAxis } from '../charts/axes.ts';
import { Bars } from '../charts/Bars.tsx';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Key } from '../charts/Key.tsx';
import { Dot, Label, Line, type Point } from '../charts/marks.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { Slider } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

type Pass = Shown<'roofline'>['frame']['prefill'];

const boundBy = ({ mathMs, weightsMs, cacheMs }: Pass) =>
  mathMs > weightsMs + cacheMs
    ? 'arithmetic'
    : cacheMs > weightsMs
      ? 'reading memory, mostly the cache'
      : 'reading memory, mostly the weights';

export function Roofline(opening: Shown<'roofline'>) {
  const { params, frame, bind, problem, reset } = useFigure('roofline', opening);
  const { prefill, decode, tokensPerSecond, gpu } = frame;
  const at = (tokens: number, pass: Pass): Point => [tokens, (1000 * tokens) / pass.totalMs];
  const passBars = (title: string, idea: 'prefill' | 'decode', { mathMs, weightsMs, cacheMs }: Pass) => (
    <Bars
      title={
        <>
          {title} {cacheMs > 0 && <Key of={{ [idea]: 'weights', kv: 'KV cache' }} />}
        </>
      }
      max={Math.max(prefill.totalMs, decode.totalMs)}
      rows={[
        {
          label: 'Doing arithmetic',
          parts: [[idea, mathMs]],
          reading: formatMs(mathMs),
          faint: mathMs < weightsMs + cacheMs,
        },
        {
          label: 'Reading memory',
          parts: [
            [idea, weightsMs],
            ['kv', cacheMs],
          ],
          reading: formatMs(weightsMs + cacheMs),
          faint: mathMs > weightsMs + cacheMs,
        },
      ]}
    />
  );

  return (
    <Figure
      onReset={reset}
      id="roofline"
      title="The roofline: what limits one pass through the model"
      basis={`Napkin: Llama-3.1-8B at ${formatNumber(gpu.bf16Tflops)} TFLOP/s and ${formatNumber(gpu.bandwidthGbPerS)} GB/s`}
      problem={problem}
      scenario={frame.scenario}
      caption={`Prefill takes at least ${formatMs(prefill.totalMs)}, limited by ${boundBy(prefill)}; a decode step takes at least ${formatMs(decode.totalMs)}, limited by ${boundBy(decode)}.`}
    >
      <div className="columns">
        <Chart
          x={logAxis(1, 8192, [1, 10, 100, 1000], formatNumber)}
          y={logAxis(50, 300_000, [100, 1000, 10_000, 100_000], formatShort)}
          heightPx={230}
          title="Most tokens a second (log scales)"
          xTitle="Tokens in one pass"
          description="Throughput rises with the tokens in a pass, then flattens."
        >
          <Line points={tokensPerSecond.prefill} idea="prefill" />
          <Line points={tokensPerSecond.decode} idea="decode" />
          <Label at={[8192, 1.2 * tokensPerSecond.prefill.at(-1)![1]]} idea="prefill">
            prefill: the compute roof
          </Label>
          <Label at={tokensPerSecond.decode[30]} idea="decode" side="below" anchor="start">
            decode: the memory slope
          </Label>
          <Dot at={at(params.promptTokens, prefill)} idea="prefill" radiusPx={7} />
          <Dot at={at(params.batch, decode)} idea="decode" radiusPx={7} />
        </Chart>
        <div className="stack">
          {passBars(`Prefill of ${formatCount(params.promptTokens, 'token')}`, 'prefill', prefill)}
          {passBars(`One decode step for ${formatCount(params.batch, 'request')}`, 'decode', decode)}
          <p className="note">The two overlap, so a pass takes as long as its longer bar.</p>
        </div>
      </div>
      <div className="controls needs-script">
        <Slider
          label="Prompt tokens"
          {...bind('promptTokens')}
          stops={[10, 30, 100, 300, 750, 1500, 3000, 6000]}
          format={formatNumber}
        />
        <Slider label="Batch" {...bind('batch')} stops={[1, 2, 4, 8, 16, 32, 64, 128, 256]} />
        <Segmented
          label="GPU"
          {...bind('gpu')}
          options={{ a100: 'A100', h100: 'H100', h200: 'H200', b200: 'B200' }}
        />
      </div>
    </Figure>
  );
}
