import { useEffect } from 'react';
import { formatNumber, formatShort } from '#text/format.ts';
import type { FrameOf } from '#views/index.ts';
import { describeValue } from '#views/playground/describe.ts';
import { type Field, FIELDS, inFormWords, type Value } from '#views/playground/fields.ts';
import type { Lab } from '#views/playground/lab.ts';
import { Select } from '../controls/Select.tsx';
import { useKept } from '../kept/use-kept.ts';
import '../widgets/grid.css';
import { useView } from '../widgets/use-view.ts';

type Cell = FrameOf<'sweep'>['cells'][number];

const EMPTY = { params: { lab: null, across: '', down: '' }, frame: { columns: [], rows: [], cells: [] } };
const MARKS = { meets: '✓', 'too close to call': '≈', misses: '✕' };

const nameOf = ({ options }: Field, value: Value) =>
  options?.find(([id]) => id === value)?.[1] ?? describeValue(value);

function figureOf({ shareOfLimit, losesRequests }: Exclude<Cell, { problem: string }>): string {
  if (losesRequests) return 'lost';
  // Rounded up, so that a miss never reads as 1.
  if (shareOfLimit < 10) return formatNumber(Math.ceil(100 * shareOfLimit) / 100, 2);
  return formatShort(Number(shareOfLimit.toPrecision(2)));
}

export function Sweep({ lab, onChange }: { lab: Lab; onChange(lab: Lab): void }) {
  const { params, frame, set, problem } = useView('sweep', EMPTY);
  const fields = FIELDS.filter((field) => field.applies(lab.scenario));
  const [picked, setPicked] = useKept('playground/sweep', ['traffic.rate', 'server.maxBatchedTokens']);
  const [across, down] = picked.map((id, i) =>
    fields.some((field) => field.id === id) ? id : ['server.replicas', 'clients.retries'][i],
  );
  useEffect(() => set({ lab, across, down }), [set, lab, across, down]);
  const [x, y] = [params.across, params.down].map((id) => FIELDS.find((field) => field.id === id));
  const options = fields.map(({ id, label }): [string, string] => [id, label]);
  const problems = new Set(
    frame.cells.flatMap((cell) => ('problem' in cell ? inFormWords(cell.problem) : [])),
  );

  function button(cell: Cell | undefined, row: Value, column: Value) {
    if (!cell || 'problem' in cell) return <span className="idle">{cell ? 'n/a' : '…'}</span>;
    const place = `${y!.label} ${nameOf(y!, row)}, ${x!.label} ${nameOf(x!, column)}`;
    return (
      <button
        type="button"
        title={`${place}: ${cell.judgement}`}
        data-judgement={cell.judgement}
        data-met={cell.judgement !== 'misses'}
        style={{ ['--severity' as string]: Math.min(1, Math.log10(cell.shareOfLimit) / 2) }}
        onClick={() =>
          onChange({ ...params.lab!, scenario: x!.set(y!.set(params.lab!.scenario, row), column) })
        }
      >
        <span>{MARKS[cell.judgement]}</span> <span>{figureOf(cell)}</span>
      </button>
    );
  }

  return (
    <>
      <div className="fields">
        <Select label="Across" value={across} options={options} onChange={(id) => setPicked([id, down])} />
        <Select label="Down" value={down} options={options} onChange={(id) => setPicked([across, id])} />
      </div>
      {problem && (
        <p className="problem" role="alert">
          {inFormWords(problem)}.
        </p>
      )}
      {!problem && x && y && (
        <>
          <div className="heat-frame">
            <table className="panel heat" style={{ ['--columns' as string]: frame.columns.length }}>
              <thead>
                <tr>
                  <th rowSpan={2} scope="col">
                    {y.label}
                  </th>
                  <th colSpan={frame.columns.length} scope="colgroup">
                    {x.label}
                  </th>
                </tr>
                <tr>
                  {frame.columns.map((column) => (
                    <th key={String(column)} scope="col">
                      {nameOf(x, column)}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {frame.rows.map((row, i) => (
                  <tr key={String(row)}>
                    <th scope="row">{nameOf(y, row)}</th>
                    {frame.columns.map((column, j) => (
                      <td key={j}>{button(frame.cells[i * frame.columns.length + j], row, column)}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
          <p className="note">
            ✓ meets, ≈ too close to call, ✕ misses, by the verdict’s own rule. The number is the worst p99 as
            a multiple of its target; “lost” means that over 1% of requests got no answer. Choose a cell to
            use it.
          </p>
          {problems.size > 0 && (
            <details>
              <summary>Why some cells cannot run (n/a)</summary>
              {[...problems].map((each) => (
                <p key={each} className="note">
                  {each}.
                </p>
              ))}
            </details>
          )}
        </>
      )}
    </>
  );
}
