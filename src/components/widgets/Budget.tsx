import { formatMs, formatMsAgainst, formatNumber } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Bars } from '../charts/Bars.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Key } from '../charts/Key.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { Slider } from '../controls/Slider.tsx';
import { useFigure } from './use-figure.ts';

/** Until `splitsGaps`, ITL is a single bar, as on most dashboards. */
export function Budget({ splitsGaps, ...opening }: Shown<'budget'> & { splitsGaps?: boolean }) {
  const name = splitsGaps ? 'budget-split' : 'budget';
  const { frame, bind, problem, reset } = useFigure('budget', opening, { name });
  const { waitShare, stallShare } = frame;
  const { ttftMs, ttftBudgetMs, itlMs, itlMedianMs, itlBudgetMs } = frame.symptoms;
  const verdict = (metric: string, ms: number, budgetMs: number) =>
    `${metric} ${ms <= budgetMs ? 'holds' : 'misses'} at ${formatMsAgainst(ms, budgetMs)}`;
  return (
    <Figure
      onReset={reset}
      id={name}
      title={splitsGaps ? 'The budget, split by phase' : 'Two budgets'}
      basis="Simulated: Llama-2-13B on an A100, about 2,000 mixed requests"
      problem={problem}
      scenario={frame.scenario}
      caption={`${verdict('TTFT', ttftMs, ttftBudgetMs)}, and ${verdict('ITL', itlMs, itlBudgetMs)}. ${frame.caveat ?? ''}`}
    >
      <div className="stack" style={{ ['--label-width' as string]: '2.2rem' }}>
        <Bars
          title={
            <>
              TTFT against {formatMs(ttftBudgetMs)} <Key of={{ wait: 'queue', prefill: 'prefill' }} />
            </>
          }
          limit={ttftBudgetMs}
          max={2 * ttftBudgetMs}
          rows={[
            {
              label: 'p99',
              parts: [
                ['wait', ttftMs * waitShare],
                ['prefill', ttftMs * (1 - waitShare)],
              ],
              reading: formatMs(ttftMs),
            },
          ]}
        />
        <Bars
          title={
            <>
              ITL against {formatMs(itlBudgetMs)}{' '}
              {splitsGaps && <Key of={{ decode: 'decode', prefill: 'someone else’s prefill' }} />}
            </>
          }
          limit={itlBudgetMs}
          max={2 * itlBudgetMs}
          rows={
            splitsGaps
              ? [
                  { label: 'p50', parts: [['decode', itlMedianMs]], reading: formatMs(itlMedianMs) },
                  {
                    label: 'p99',
                    parts: [
                      ['decode', itlMs * (1 - stallShare)],
                      ['prefill', itlMs * stallShare],
                    ],
                    reading: formatMs(itlMs),
                  },
                ]
              : [
                  {
                    label: 'p99',
                    parts: [[itlMs > itlBudgetMs ? 'fail' : 'muted', itlMs]],
                    reading: formatMs(itlMs),
                  },
                ]
          }
        />
      </div>
      <div className="switches needs-script">
        <Slider label="Batch limit" {...bind('maxSeqs')} stops={[8, 12, 16, 24, 36, 64]} />
        {splitsGaps && (
          <Slider
            label="Chunk size"
            {...bind('maxBatchedTokens')}
            stops={[64, 128, 256, 512, 1024, 2048]}
            format={formatNumber}
          />
        )}
        <Segmented label="Cache" {...bind('kvCache')} options={{ bf16: 'bf16', fp8: 'fp8' }} />
        <Segmented
          label="Weights"
          {...bind('weights')}
          options={{ bf16: 'bf16', int8: 'int8', int4: 'int4' }}
        />
      </div>
    </Figure>
  );
}
