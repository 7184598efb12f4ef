import { InputError, quote } from '#text/input-error.ts';
import { TIME_UNITS, type TimeUnit } from './trace-columns.ts';

const DAY_MS = 86_400_000;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const CLOCK =
  /^(?<day>.*?)[\sT,:_]*(?<!\d)(?<h>\d{1,2}):(?<min>\d\d):(?<s>\d\d(?:[.,]\d+)?)\s*(?<half>[ap]m)?\s*(?:z|utc|gmt)?(?:(?<sign>[+-])(?<zoneH>\d\d):?(?<zoneMin>\d\d)?)?$/di;

/** Midnight of a spelt-out day, or NaN. `dayFirst` settles 01/02/2024. */
function midnightMs(text: string, dayFirst: boolean): number {
  if (text === '') return 0;
  const parts = (text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3').match(/\d+/g) ?? []).map(Number);
  const namedMonth = MONTHS.findIndex((name) => text.toLowerCase().includes(name)) + 1;
  if (parts.length !== (namedMonth ? 2 : 3)) return NaN;
  const yearFirst = parts[0] > 31;
  const year = yearFirst ? parts.shift()! : parts.pop()!;
  const [month, day] = namedMonth
    ? [namedMonth, parts[0]]
    : !yearFirst && (dayFirst || text.includes('.'))
      ? parts.reverse()
      : parts;
  const date = new Date(Date.UTC(year < 100 ? 2000 + year : year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : NaN;
}

function splitStamp(cell: string) {
  const match = CLOCK.exec(cell);
  const stamp = match?.groups;
  if (!stamp) return { day: '', minuteMs: NaN, seconds: NaN, before: '', after: '' };
  const hours = stamp.half ? (Number(stamp.h) % 12) + (/p/i.test(stamp.half) ? 12 : 0) : Number(stamp.h);
  const zoneMinutes = stamp.sign
    ? Number(`${stamp.sign}1`) * (Number(stamp.zoneH) * 60 + Number(stamp.zoneMin ?? 0))
    : 0;
  const seconds = Number(stamp.s.replace(',', '.'));
  const isValid = hours < 24 && Number(stamp.min) < 60 && seconds < 61;
  const minutes = hours * 60 + Number(stamp.min) - zoneMinutes;
  const [from, to] = match.indices!.groups!.s!;
  return {
    day: stamp.day,
    minuteMs: isValid ? minutes * 60_000 : NaN,
    seconds,
    before: cell.slice(0, from),
    after: cell.slice(to),
  };
}

/** Most rows differ from the one above only in their seconds, which spares the full pattern. */
function splitStamps(cells: string[]) {
  const days = new Map<string, number>();
  const dayOfRow = new Int32Array(cells.length);
  const sinceMidnightMs = new Float64Array(cells.length);
  let minute = { before: '', after: '', day: 0, ms: NaN };
  cells.forEach((cell, row) => {
    const isSame = minute.before !== '' && cell.startsWith(minute.before) && cell.endsWith(minute.after);
    let seconds = isSame
      ? Number(cell.slice(minute.before.length, cell.length - minute.after.length) || NaN)
      : NaN;
    if (!(seconds >= 0 && seconds < 61)) {
      const stamp = splitStamp(cell.slice(0, 80));
      if (!days.has(stamp.day)) days.set(stamp.day, days.size);
      minute = { before: stamp.before, after: stamp.after, day: days.get(stamp.day)!, ms: stamp.minuteMs };
      seconds = stamp.seconds;
    }
    dayOfRow[row] = minute.day;
    sinceMidnightMs[row] = minute.ms + 1000 * seconds;
  });
  return { days: [...days.keys()], dayOfRow, sinceMidnightMs };
}

function calendarTimesMs(cells: string[], where: (row: number) => string): Float64Array {
  const { days, dayOfRow, sinceMidnightMs } = splitStamps(cells);
  // Days count from the first row's: a float that holds the whole date has no room for microseconds.
  const readings = [false, true].map((dayFirst) => {
    const offsetsMs = days.map((day) => midnightMs(day, dayFirst) - midnightMs(days[0], dayFirst));
    return sinceMidnightMs.map((ms, row) => offsetsMs[dayOfRow[row]] + ms);
  });
  const faults = readings.map((timesMs) => timesMs.findIndex(Number.isNaN));
  if (!faults.includes(-1)) {
    const row = Math.max(...faults);
    throw new InputError(
      `${where(row)}: cannot read the time ${quote(cells[row])}. Write a plain number, or a time to the second or finer, like 2024-05-10 09:00:00.250.`,
    );
  }
  const differs = faults.every((row) => row < 0)
    ? readings[0].findIndex((ms, row) => ms !== readings[1][row])
    : -1;
  if (differs >= 0) {
    throw new InputError(
      `${where(differs)}: ${quote(cells[differs])} could be day first or month first. Write dates like 2024-05-10.`,
    );
  }
  const timesMs = readings[faults.indexOf(-1)];
  const wraps = days.includes('')
    ? timesMs.findIndex((ms, row) => row > 0 && Math.abs(timesMs[row - 1] - ms) > DAY_MS / 2)
    : -1;
  if (wraps >= 0)
    throw new InputError(`${where(wraps)}: the times seem to cross midnight. Give each its date.`);
  return timesMs;
}

/** A Unix time between 2001 and 2286 shows its unit by its size. */
const epochUnitOf = (value: number) =>
  (Object.keys(TIME_UNITS) as TimeUnit[]).find(
    (unit) => value * TIME_UNITS[unit].ms >= 1e12 && value * TIME_UNITS[unit].ms < 1e13,
  );

const numberIn = (cell: string) => Number(cell) || Number(cell.replace(',', '.'));

function countedTimesMs(cells: string[], msPerUnit: number, where: (row: number) => string): number[] {
  const first = numberIn(cells[0]);
  const groupedOrDecimal = cells.findIndex(
    (cell) => cell.at(-4) === ',' && /^[1-9]\d{0,2},\d{3}$/.test(cell),
  );
  if (groupedOrDecimal >= 0 && !cells.some((cell) => /^(0,|\d{4,},)|,(\d{1,2}|\d{4,})$/.test(cell))) {
    throw new InputError(
      `${where(groupedOrDecimal)}: the comma in ${quote(cells[groupedOrDecimal])} could mark thousands or decimals. Write times with no thousands mark and a decimal point.`,
    );
  }
  return cells.map((cell, row) => {
    const timeMs = (numberIn(cell) - first) * msPerUnit;
    if (!Number.isFinite(timeMs))
      throw new InputError(
        `${where(row)}: the time ${quote(cell)} is not a plain number like those above it.`,
      );
    return timeMs;
  });
}

/** What is known of a time column before its cells are read. */
interface Clues {
  name: string;
  timeUnit: TimeUnit | undefined;
  layout: { name: string; unit: TimeUnit } | undefined;
  mayBeDuration: boolean;
}

export interface TimeReading {
  /** Null for dates and clock times. */
  unit: TimeUnit | null;
  /** For people, with the reason where the unit had to be worked out. */
  words: string;
}

/** A log is written in rough order of time, and its durations are in none. */
const isUnordered = (timesMs: number[]) => {
  const falls = timesMs.filter((ms, row) => ms < timesMs[row - 1]).length;
  const rises = timesMs.filter((ms, row) => ms > timesMs[row - 1]).length;
  return Math.min(falls, rises) > Math.max(1, timesMs.length / 4);
};

/** A column of times in milliseconds from some origin. `where` names a row for a message. */
export function readTimes(
  cells: string[],
  { name, timeUnit, layout, mayBeDuration }: Clues,
  where: (row: number) => string,
): { timesMs: ArrayLike<number>; reading: TimeReading } {
  const blank = cells.indexOf('');
  if (blank >= 0) throw new InputError(`${where(blank)} has no time in ${quote(name)}.`);
  const first = numberIn(cells[0]);
  if (Number.isNaN(first))
    return { timesMs: calendarTimesMs(cells, where), reading: { unit: null, words: 'dates and times' } };

  const epochUnit = epochUnitOf(first);
  const unit = timeUnit ?? epochUnit ?? layout?.unit;
  if (unit === undefined) {
    throw new InputError(
      `${where(0)}: the time ${quote(cells[0])} has no unit. Choose its unit, or name the column arrival_s or arrival_ms.`,
    );
  }
  const timesMs = countedTimesMs(cells, TIME_UNITS[unit].ms, where);
  if (mayBeDuration && !epochUnit && (/request/i.test(name) || isUnordered(timesMs)))
    throw new InputError(`${quote(name)} could be how long each request took, and not when it arrived.`);
  const reason = unit === epochUnit ? ' since 1970' : timeUnit ? '' : `, as in ${layout!.name}’s traces`;
  return { timesMs, reading: { unit, words: TIME_UNITS[unit].name + reason } };
}
