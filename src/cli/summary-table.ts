import type { Scenario } from '#engine/scenario.ts';
import { describeContextLimit } from '#engine/server/context-limit.ts';
import type { Summary } from '#engine/stats/summary.ts';
import {
  formatCount,
  formatDollars,
  formatFigure,
  formatMs,
  formatNumber,
  formatPercent,
  formatRate,
} from '#text/format.ts';

const ROWS = { queueMs: 'queue', ttftMs: 'TTFT', itlMs: 'ITL', tpotMs: 'TPOT', e2eMs: 'total' } as const;
const COLUMNS = ['mean', 'p50', 'p95', 'p99', 'max'] as const;

const line = (label: string, cells: readonly string[]) =>
  label.padEnd(6) + cells.map((cell) => cell.padStart(13)).join('');

function yieldLine({
  goodputPerSecond,
  goodShare,
  wastedTokenShare,
  gpuHours,
  dollarsPerMillionTokens,
}: Summary): string {
  return [
    `Goodput ${formatRate(goodputPerSecond!)} (${formatPercent(goodShare!, 1)} of requests)`,
    wastedTokenShare && `${formatPercent(wastedTokenShare, 1)} of output wasted`,
    gpuHours && `${formatFigure(gpuHours)} GPU-hours`,
    dollarsPerMillionTokens &&
      `${formatDollars(dollarsPerMillionTokens)} a million output tokens at assumed prices`,
  ]
    .filter(Boolean)
    .join(', ');
}

function cacheLines({ kvTokens, peakKvShare, invalid }: Summary, { server, fleet }: Scenario): string[] {
  if (server.kind === 'slots') return [];
  return [
    `A replica’s cache holds ${formatCount(kvTokens!, 'token')}, and was at most ${formatPercent(peakKvShare!)} full.`,
    ...(invalid > 0 ? [describeContextLimit(server)] : []),
    ...(invalid > 0 && fleet.maxPromptTokens !== null
      ? [`So is one whose prompt is over ${formatCount(fleet.maxPromptTokens, 'token')}.`]
      : []),
  ];
}

export function summaryTable(summary: Summary, scenario: Scenario): string {
  const { completed, durationMs, rejected, invalid, timedOut, failed, truncated, preemptions } = summary;
  const counts = Object.entries({
    rejected,
    invalid,
    'timed out': timedOut,
    failed,
    truncated,
    preemptions,
    retries: summary.attempts - summary.requests,
  })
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
    ...(durationMs > 0 ? [yieldLine(summary)] : []),
    line('', COLUMNS),
    ...rows,
    ...cacheLines(summary, scenario),
    ...(summary.caveat ? [summary.caveat] : []),
    ...(completed < 1000
      ? [`This p99 rests on ${formatCount(completed, 'request')}: try other seeds, or a longer run.`]
      : []),
  ]
    .join('\n')
    .replaceAll('\u00a0', ' ');
}
