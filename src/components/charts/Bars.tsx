import type { ReactNode } from 'react';
import type { Idea } from './idea.ts';

export interface BarRow {
  label: ReactNode;
  reading: string;
  /** Where the bar begins, for a waterfall. */
  from?: number;
  parts: [idea: Idea, amount: number][];
  /** Draws the bar faintly, as a backdrop to the others. */
  faint?: boolean;
}

interface Props {
  title?: ReactNode;
  rows: BarRow[];
  /** The amount that fills the width. By default, the longest bar or the limit. */
  max?: number;
  /** Marked across every row. Say what it is in the title. */
  limit?: number;
}

/** Labelled horizontal bars on one scale. */
export function Bars({ title, rows, limit = 0, max }: Props) {
  const ends = rows.map(({ from = 0, parts }) => parts.reduce((sum, [, amount]) => sum + amount, from));
  const full = max ?? Math.max(limit * 1.05, ...ends);
  const share = (amount: number) => `${((100 * amount) / full).toFixed(2)}%`;
  return (
    <div className="bars">
      {title && <p>{title}</p>}
      {rows.map(({ label, reading, from = 0, parts, faint }, row) => (
        <div key={row}>
          <span>{label}</span>
          <div style={{ opacity: faint ? 0.45 : undefined }}>
            <span style={{ width: share(from) }} />
            {parts.map(
              ([idea, amount], i) =>
                amount > 0 && <i key={i} data-idea={idea} style={{ width: share(amount) }} />,
            )}
            {limit > 0 && <b style={{ left: share(limit) }} />}
          </div>
          <b>{reading}</b>
        </div>
      ))}
    </div>
  );
}
