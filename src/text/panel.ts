import { formatFigure, formatMs, formatPercent, formatShort } from './format.ts';

export const PANEL_FORMATS = {
  ms: formatMs,
  count: formatShort,
  rate: (perSecond: number) => `${formatShort(perSecond)}/s`,
  share: (share: number) => formatPercent(share),
  figure: formatFigure,
};

/** A small chart over time, as plain data. */
export interface Panel {
  id: string;
  title: string;
  /** The query or the basis, in small print. */
  source?: string;
  unit: keyof typeof PANEL_FORMATS;
  /** The time of the first value is one step. Null is a gap. */
  stepSeconds: number;
  lines: {
    label?: string;
    idea: 'wait' | 'prefill' | 'decode' | 'kv' | 'fail' | 'ink' | 'muted';
    values: (number | null)[];
  }[];
  /** The least that the vertical axis must reach. */
  reach?: number;
  level?: { value: number; label: string };
  /** Stretches of time to shade. A thin one lies along the bottom. */
  spans?: { fromSeconds: number; toSeconds: number; isThin: boolean }[];
  moment?: { seconds: number; label: string };
}

/** Three figures are all that a small chart can show. */
export const forPanel = (value: number): number | null =>
  Number.isFinite(value) ? Number(value.toPrecision(3)) : null;
