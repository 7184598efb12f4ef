import { formatMs } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { Bars } from '../charts/Bars.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Key } from '../charts/Key.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { useFigure } from './use-figure.ts';

export function Levers(opening: Shown<'levers'>) {
  const { frame, bind, problem, reset } = useFigure('levers', opening);
  const { rows } = frame;
  const { itlBudgetMs, ttftBudgetMs } = rows[0];
  const working = rows.filter(({ itlMs, ttftMs }) => itlMs <= itlBudgetMs && ttftMs <= ttftBudgetMs);
  return (
    <Figure
      onReset={reset}
      id="levers"
      title="Each lever alone"
      basis="Simulated: the same requests for each; this model’s speeds are extrapolated"
      problem={problem}
      scenario={frame.scenario}
      caption={`Both budgets hold with: ${working.map(({ name }) => name.toLowerCase()).join('; ') || 'none of these'}.`}
    >
      <div className="columns" style={{ ['--label-width' as string]: '6.2rem' }}>
        <Bars
          title={
            <>
              ITL against {formatMs(itlBudgetMs)} <Key of={{ decode: 'to p50', muted: 'to p99' }} />
            </>
          }
          limit={itlBudgetMs}
          rows={rows.map(({ name, itlMs, itlMedianMs }) => ({
            label: name,
            parts: [
              ['decode', itlMedianMs],
              ['muted', itlMs - itlMedianMs],
            ],
            reading: formatMs(itlMs),
          }))}
        />
        <Bars
          title={`p99 TTFT against ${formatMs(ttftBudgetMs)}`}
          limit={ttftBudgetMs}
          max={2 * ttftBudgetMs}
          rows={rows.map(({ name, ttftMs }) => ({
            label: name,
            parts: [[ttftMs > ttftBudgetMs ? 'fail' : 'muted', ttftMs]],
            reading: formatMs(ttftMs),
          }))}
        />
      </div>
      <div className="needs-script">
        <Segmented
          label="Traffic"
          {...bind('case')}
          options={{ worked: 'The worked case', stall: 'Some long prompts', decode: 'Long answers' }}
        />
      </div>
    </Figure>
  );
}
