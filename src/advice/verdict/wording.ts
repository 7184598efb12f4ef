import { extent } from 'd3-array';
import { type FigureId, TARGET_NAMES } from '#engine/stats/targets.ts';
import { formatMs, formatMsAgainst, formatPercent } from '#text/format.ts';
import type { Figure } from './misses.ts';

export const FIGURE_NAMES: Record<FigureId, string> = {
  ...TARGET_NAMES,
  queueMs: 'the wait in the queue',
  unansweredShare: 'the unanswered share',
};

export const formatValue = ({ id, limit }: Pick<Figure, 'id' | 'limit'>, value: number): string =>
  id === 'unansweredShare' ? formatPercent(value, value < 0.02 ? 2 : 1) : formatMsAgainst(value, limit);

export const formatLimit = ({ id, limit }: Figure): string =>
  id === 'unansweredShare' ? formatPercent(limit) : formatMs(limit);

/** "52–57 ms" or "900 ms–1.2 s", over the judged runs. */
export function formatRange(figure: Omit<Figure, 'missedRuns'>): string {
  const [low, high] = extent(figure.values).map((value) => formatValue(figure, value!));
  const unitOf = (text: string) => text.replace(/^[\d.,]+/, '');
  if (low === high) return low;
  return `${unitOf(low) === unitOf(high) ? low.slice(0, -unitOf(low).length) : low}–${high}`;
}

export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);
export const uncapitalised = (text: string): string => text[0].toLowerCase() + text.slice(1);
