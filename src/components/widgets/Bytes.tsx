import { formatGb, formatMs, formatNumber, formatPercent } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Bars } from '../charts/Bars.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Key } from '../charts/Key.tsx';
import { Slider } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

export function Bytes(opening: Shown<'bytes'>) {
  const { frame, bind, problem, reset } = useFigure('bytes', opening);
  const { rows } = frame;
  const saves = (row: number) => formatPercent(1 - rows[row].ms / rows[0].ms);
  return (
    <Figure
      onReset={reset}
      id="bytes"
      title="Bytes read in one decode step"
      basis="Napkin: Llama-3.1-8B at an H100’s peak bandwidth"
      problem={problem}
      scenario={frame.scenario}
      caption={`Halving the weights saves ${saves(1)} of this step, and halving the cache saves ${saves(3)}.`}
    >
      <div style={{ ['--reading-width' as string]: '8rem' }}>
        <Bars
          title={
            <>
              Precision of <Key of={{ decode: 'weights', kv: 'cache' }} />
            </>
          }
          rows={rows.map(({ weights, kvCache, weightBytes, cacheBytes, ms }) => ({
            label: `${weights}, ${kvCache} cache`,
            parts: [
              ['decode', weightBytes],
              ['kv', cacheBytes],
            ],
            reading: `${formatGb(weightBytes + cacheBytes)}, ${formatMs(ms)}`,
          }))}
        />
      </div>
      <div className="controls needs-script">
        <Slider label="Batch" {...bind('batch')} stops={[1, 8, 16, 32, 48]} />
        <Slider
          label="Tokens in each"
          {...bind('tokens')}
          stops={[500, 1700, 4000, 8000]}
          format={formatNumber}
        />
      </div>
    </Figure>
  );
}
