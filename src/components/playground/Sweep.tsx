import { useEffect, useState } from 'react';
import { formatNumber } from '#text/format.ts';
import { FIELDS } from '#views/playground/fields.ts';
import type { Lab } from '#views/playground/lab.ts';
import { Select } from '../controls/Select.tsx';
import '../widgets/grid.css';
import { useView } from '../widgets/use-view.ts';

const EMPTY = { params: { lab: null, across: '', down: '' }, frame: { columns: [], rows: [], cells: [] } };

export function Sweep({ lab, onChange }: { lab: Lab; onChange(lab: Lab): void }) {
  const { params, frame, set, problem } = useView('sweep', EMPTY);
  const fields = FIELDS.filter((field) => field.applies(lab.scenario));
  const [picked, setPicked] = useState(['traffic.rate', 'server.maxBatchedTokens']);
  const [across, down] = picked.map((id, i) =>
    fields.some((field) => field.id === id) ? id : ['server.replicas', 'clients.retries'][i],
  );
  useEffect(() => set({ lab, across, down }), [set, lab, across, down]);
  const [x, y] = [params.across, params.down].map((id) => FIELDS.find((field) => field.id === id)!);
  const options = fields.map(({ id, label }): [string, string] => [id, label]);

  return (
    <>
      <div className="fields">
        <Select label="Across" value={across} options={options} onChange={(id) => setPicked([id, down])} />
        <Select label="Down" value={down} options={options} onChange={(id) => setPicked([across, id])} />
      </div>
      {problem ? (
        <p className="problem" role="alert">
          {problem}
        </p>
      ) : (
        <table className="panel heat">
          <caption>
            The worst p99 as a multiple of its target, from one run each. Choose a cell to use it.
          </caption>
          <thead>
            <tr>
              <td />
              {frame.columns.map((column) => (
                <th key={String(column)} scope="col">
                  {String(column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {frame.rows.map((row, i) => (
              <tr key={String(row)}>
                <th scope="row">{String(row)}</th>
                {frame.columns.map((column, j) => {
                  const cell = frame.cells[i * frame.columns.length + j];
                  const strain = typeof cell === 'number' ? cell : NaN;
                  return (
                    <td key={j}>
                      <button
                        type="button"
                        title={typeof cell === 'string' ? cell : undefined}
                        data-met={!(strain > 1)}
                        style={{ ['--severity' as string]: Math.min(1, Math.log10(strain || 1) / 2) }}
                        onClick={() =>
                          onChange({ ...lab, scenario: x.set(y.set(lab.scenario, row), column) })
                        }
                      >
                        {cell === undefined
                          ? '…'
                          : typeof cell === 'string'
                            ? 'n/a'
                            : strain === Infinity
                              ? 'fails'
                              : `${formatNumber(strain, strain < 10 ? 2 : 0)}${strain <= 1 ? ' ✓' : ''}`}
                      </button>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
