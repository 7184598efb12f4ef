import { TARGET_NAMES, type TargetId } from '#engine/stats/targets.ts';
import {
  formatDollars,
  formatMs,
  formatMsAgainst,
  formatMsRange,
  formatNumber,
  formatPercent,
  formatRate,
} from '#text/format.ts';
import type { FrameOf } from '#views/index.ts';

type Frame = FrameOf<'explore'>;

export const orDash = (ms: number | null | undefined): string =>
  typeof ms === 'number' ? formatMs(ms) : '–';

export function latencyRows({ summary, filled, luck }: Frame): string[][] {
  const rows = Object.entries({ ...TARGET_NAMES, queueMs: 'Queue' }).map(([id, name]) => {
    const { p50, p99 } = summary[id as TargetId];
    const targetMs = filled.targets[id as TargetId];
    const interval = luck?.p99s[id];
    const isClose = targetMs && interval && interval.low <= targetMs && targetMs < interval.high;
    const mark =
      !targetMs || p99 === null ? '' : isClose ? 'too close to call' : p99 <= targetMs ? '✓ met' : '✕ missed';
    return [
      name,
      orDash(p50),
      p99 === null ? '–' : formatMsAgainst(p99, targetMs ?? -1),
      interval && p99 !== null ? formatMsRange(interval) : '',
      mark,
    ];
  });
  return [
    ['', 'p50', 'p99', filled.traffic.kind === 'trace' ? '' : 'p99 in 9 runs of 10', 'Target'],
    ...rows,
  ];
}

export function describeYield({
  requests,
  attempts,
  goodputPerSecond,
  goodShare,
  peakKvShare,
  preemptions,
  dollarsPerMillionTokens,
}: Frame['summary']): string {
  const parts = [
    `${formatNumber(requests)} requests${attempts > requests ? ` in ${formatNumber(attempts)} attempts` : ''}`,
    goodShare !== null &&
      `${formatPercent(goodShare, 1)} served in time, ITL aside (goodput ${formatRate(goodputPerSecond ?? 0)}, counting until the last one ended)`,
    peakKvShare !== null && `cache peak ${formatPercent(peakKvShare)}`,
    preemptions > 0 && `${formatNumber(preemptions)} preemptions`,
    dollarsPerMillionTokens &&
      `${formatDollars(dollarsPerMillionTokens)} a million output tokens at an assumed price`,
  ];
  return `Simulated: ${parts.filter(Boolean).join(', ')}.${requests < 1000 ? ' That is few for a p99: run for longer.' : ''}`;
}
