import { formatRange, uncapitalised } from '#advice/verdict/wording.ts';
import { judgementOf } from '#engine/stats/meets.ts';
import { TARGET_NAMES, type TargetId } from '#engine/stats/targets.ts';
import {
  formatDollars,
  formatMs,
  formatMsAgainst,
  formatNumber,
  formatPercent,
  formatRate,
} from '#text/format.ts';
import type { FrameOf } from '#views/index.ts';

type Frame = FrameOf<'explore'>;

export const orDash = (ms: number | null | undefined): string =>
  typeof ms === 'number' ? formatMs(ms) : '–';

const MARKS = { meets: '✓ met', 'too close to call': '≈ too close to call', misses: '✕ missed' };

export function latencyRows({ summary, filled, judged, runCount }: Frame): string[][] {
  const rows = Object.entries({ ...TARGET_NAMES, queueMs: 'Queue' }).map(([id, name]) => {
    const { p50, p99 } = summary[id as TargetId];
    const targetMs = filled.targets[id as TargetId];
    const figure = judged?.figures.find((each) => each.id === id);
    const mark =
      figure && p99 !== null ? MARKS[judgementOf(figure.values.map((ms) => ms <= figure.limit))] : '';
    const [low, high] = judged?.p99Ranges[id] ?? [];
    return [
      name,
      orDash(p50),
      p99 === null ? '–' : formatMsAgainst(p99, targetMs ?? -1),
      ...(runCount > 1
        ? [low === undefined ? '' : formatRange({ id: 'e2eMs', limit: targetMs ?? -1, values: [low, high!] })]
        : []),
      targetMs ? `${formatMs(targetMs)} ${mark}`.trim() : figure?.missedRuns ? '✕ falling behind' : '',
    ];
  });
  return [['', 'p50', 'p99', ...(runCount > 1 ? [`p99 in ${runCount} runs`] : []), 'Target'], ...rows];
}

/** The verdict, and once the levers have been tried, what came of them. */
export function verdictWithLever({ verdict, advice }: Frame): string {
  if (advice?.progress !== 1) return verdict;
  const [best] = advice.recommended;
  return [verdict, advice.limit, best && `The best lever tried: ${uncapitalised(best.action)}.`]
    .filter(Boolean)
    .join(' ');
}

export function describeYield({ summary, filled: { server } }: Frame): string {
  const {
    requests,
    attempts,
    goodputPerSecond,
    goodShare,
    peakKvShare,
    kvTokens,
    preemptions,
    dollarsPerMillionTokens,
  } = summary;
  const isOwnPrice = server.kind !== 'slots' && server.dollarsPerGpuHour !== null;
  const parts = [
    `${formatNumber(requests)} requests${attempts > requests ? ` in ${formatNumber(attempts)} attempts` : ''}`,
    goodShare !== null &&
      `${formatPercent(goodShare, 1)} served in time, ITL aside (goodput ${formatRate(goodputPerSecond ?? 0)}, counting until the last one ended)`,
    peakKvShare !== null &&
      `cache peak ${formatPercent(peakKvShare)} of ${formatNumber(kvTokens!)} tokens a replica`,
    preemptions > 0 && `${formatNumber(preemptions)} preemptions`,
    dollarsPerMillionTokens &&
      `${formatDollars(dollarsPerMillionTokens)} a million output tokens at ${isOwnPrice ? 'your' : 'an assumed'} price`,
  ];
  return `Simulated: ${parts.filter(Boolean).join(', ')}.${requests < 1000 ? ' That is few for a p99: run for longer.' : ''}`;
}
