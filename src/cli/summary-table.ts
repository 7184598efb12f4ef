import type { Summary } from '#engine/stats/summary.ts';
import { formatCount, formatMs, formatNumber } from '#text/format.ts';

const ROWS = { queueMs: 'queue', ttftMs: 'TTFT', itlMs: 'ITL', tpotMs: 'TPOT', e2eMs: 'total' } as const;
const COLUMNS = ['mean', 'p50', 'p95', 'p99', 'max'] as const;

const line = (label: string, cells: readonly string[]) =>
  label.padEnd(6) + cells.map((cell) => cell.padStart(13)).join('');

export function summaryTable(summary: Summary): string {
  const { completed, durationMs, rejected, truncated, preemptions } = summary;
  const counts = Object.entries({ rejected, truncated, preemptions })
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `, ${formatNumber(count)} ${name}`);
  const rows = Object.entries(ROWS).map(([metric, label]) => {
    const spread = summary[metric as keyof typeof ROWS];
    return line(
      label,
      COLUMNS.map((column) => (spread[column] === null ? '-' : formatMs(spread[column]))),
    );
  });
  return [
    `Simulated: ${formatCount(completed, 'request')} completed in ${formatMs(durationMs)}${counts.join('')}`,
    line('', COLUMNS),
    ...rows,
    ...(summary.caveat ? [summary.caveat] : []),
    ...(completed < 1000
      ? [`This p99 rests on ${formatCount(completed, 'request')}: try other seeds, or a longer run.`]
      : []),
  ]
    .join('\n')
    .replaceAll('\u00a0', ' ');
}
