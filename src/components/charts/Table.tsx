import type { ReactNode } from 'react';

/** The first row is the header. */
export function Table({ rows: [header, ...body] }: { rows: ReactNode[][] }) {
  return (
    <table>
      <thead>
        <tr>{header.map((cell, i) => (cell ? <th key={i}>{cell}</th> : <td key={i} />))}</tr>
      </thead>
      <tbody>
        {body.map((row, i) => (
          <tr key={i}>
            {row.map((cell, j) => (
              <td key={j}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
