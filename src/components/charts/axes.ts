// d3-scale is left out: its formatting and colour code would take 9 kB of a chapter's 125.
import { nice, range, ticks as roundTicks } from 'd3-array';
import { formatMs, formatNumber } from '#text/format.ts';

export interface Axis {
  min: number;
  max: number;
  /** Where a value lies along the axis, from 0 to 100. */
  percent(value: number): number;
  ticks: number[];
  format(value: number): string;
}

type Format = Axis['format'];

export function linearAxis(min: number, max: number, ticks: number[] = [], format: Format = String): Axis {
  return { min, max, percent: (value) => (100 * (value - min)) / (max - min), ticks, format };
}

/** From zero to a round number that holds `atLeast`. */
export function countAxis(
  atLeast: number,
  format: Format = (value) => formatNumber(value, 2),
  tickCount = 3,
  most = Infinity,
): Axis {
  const max = Math.min(most, nice(0, atLeast, tickCount)[1]);
  return linearAxis(0, max, roundTicks(0, max, tickCount), format);
}

export function logAxis(min: number, max: number, ticks: number[], format: Format): Axis {
  return {
    min,
    max,
    percent: (value) => (100 * Math.log(Math.max(value / min, 0.01))) / Math.log(max / min),
    ticks: ticks.filter((tick) => tick >= min && tick <= max),
    format,
  };
}

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];
const ROUND_MS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[1, 2, 5, 10, 20].map((n) => n * SECOND),
  ...[1, 2, 5, 10, 20].map((n) => n * MINUTE),
  ...[1, 2, 6, 24, 168, 720, 2400].map((n) => n * HOUR),
];

/** From zero, with ticks at round durations. */
export function durationAxis(maxMs: number, mostTicks = 5): Axis {
  const stepMs = ROUND_MS.find((ms) => maxMs / ms < mostTicks) ?? maxMs;
  return linearAxis(0, maxMs, range(0, maxMs * 1.0001, stepMs), (ms) => (ms === 0 ? '0' : formatMs(ms)));
}

export const logDurationAxis = (minMs: number, maxMs: number): Axis =>
  logAxis(minMs, maxMs, [1, 10, 100, SECOND, 10 * SECOND, MINUTE, 10 * MINUTE, HOUR, 10 * HOUR], formatMs);
