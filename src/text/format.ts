// One spelling for every number: in prose, figures, feedback and the terminal.

const upToDecimals: Intl.NumberFormat[] = [];

/** 1,500 or 2.46: grouped, with no trailing zeros. */
export function formatNumber(value: number, maxDecimals = 0): string {
  upToDecimals[maxDecimals] ??= new Intl.NumberFormat('en-US', { maximumFractionDigits: maxDecimals });
  return upToDecimals[maxDecimals].format(value);
}

/** Three significant figures, but never fewer digits than the whole part has. */
export function formatFigure(value: number): string {
  const magnitude = Math.floor(Math.log10(Math.abs(value) || 1));
  return formatNumber(value, Math.min(8, Math.max(0, 2 - magnitude)));
}

/** A no-break space, so that a line never ends between a number and its unit. */
export const withUnit = (amount: string | number, unit: string): string => `${amount}\u00a0${unit}`;

/** The same for every number in a piece of prose. */
export const keepUnits = (text: string): string => text.replace(/(\d) (ms|s|[kMGT]B|QPS)\b/g, '$1\u00a0$2');

function inTwoUnits(smallUnits: number, large: string, small: string): string {
  const whole = withUnit(formatNumber(Math.floor(smallUnits / 60)), large);
  return smallUnits % 60 ? withUnit(whole, withUnit(smallUnits % 60, small)) : whole;
}

/** 4.8 ms, 812 ms, 1.8 s, 24 s, 1 min 18 s, 1 h 25 min. */
export function formatMs(ms: number): string {
  if (ms < 999.5) return withUnit(formatNumber(ms, ms < 1 ? 2 : ms < 10 ? 1 : 0), 'ms');
  const seconds = ms / 1000;
  if (seconds < 59.5) return withUnit(formatNumber(seconds, seconds < 10 ? 1 : 0), 's');
  if (seconds < 600) return inTwoUnits(Math.round(seconds), 'min', 's');
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? withUnit(minutes, 'min') : inTwoUnits(minutes, 'h', 'min');
}

/** Like formatMs, with as many digits as it takes for a near miss not to read as the target itself. */
export function formatMsAgainst(ms: number, targetMs: number): string {
  const usual = formatMs(ms);
  if (usual !== formatMs(targetMs) || ms === targetMs) return usual;
  return ms < 1000 ? withUnit(formatNumber(ms, 2), 'ms') : withUnit(formatNumber(ms / 1000, 3), 's');
}

export function formatMsRange({ low, high }: { low: number; high: number }): string {
  return [...new Set([low, high].map(formatMs))].join(' to ');
}

/** 500, 2.5k: for an axis, where room is short. */
export const formatShort = (value: number): string =>
  value < 1000 ? formatNumber(value, 2) : `${formatNumber(value / 1000, 1)}k`;

export const formatRate = (perSecond: number): string => `${formatFigure(perSecond)}/s`;

export const formatPercent = (share: number, maxDecimals = 0): string =>
  `${formatNumber(share * 100, maxDecimals)}%`;

/** "1 slot", "1,500 tokens". */
export const formatCount = (count: number, noun: string): string =>
  withUnit(formatNumber(count), Math.round(count) === 1 ? noun : `${noun}s`);

export const formatGb = (bytes: number): string => withUnit(formatFigure(bytes / 1e9), 'GB');

export const formatDollars = (dollars: number): string =>
  `$${Number.isInteger(dollars) ? formatNumber(dollars) : dollars.toFixed(2)}`;

/** 9.5 hours after midnight is "9:30". */
export function formatClock(hours: number): string {
  const minutes = Math.round(hours * 60);
  return `${Math.floor(minutes / 60) % 24}:${String(minutes % 60).padStart(2, '0')}`;
}

/** "a, b and c". */
export const listed = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);
