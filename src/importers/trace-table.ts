// What CSV and JSONL traces share: from rows of cells to a few numbers a request, and nothing else.
import { sum } from 'd3-array';
import type { Leniency } from '#engine/check-scenario.ts';
import { MAX_SECONDS } from '#engine/limits.ts';
import type { TraceRow } from '#engine/traffic/schema.ts';
import { formatNumber } from '#text/format.ts';
import { InputError, quote } from '#text/input-error.ts';
import { areCachedApart } from './cached-apart.ts';
import { readTimes, type TimeReading } from './timestamps.ts';
import { tokensIn } from './trace-cells.ts';
import {
  type ColumnChoice,
  columnsIn,
  hasColumns,
  missingFrom,
  noColumnFor,
  ROLES,
  type TimeUnit,
  type TraceColumns,
} from './trace-columns.ts';
import { blockTokensOf, shareBlocks, shareTurns, USUAL_BLOCK_TOKENS } from './trace-prefixes.ts';

const MAX_ROWS = 2_000_000;
const PROGRESS_ROWS = 50_000;

export interface Trace {
  kind: 'trace';
  /** In order of arrival, the first at 0. Without times, all are at 0. */
  rows: TraceRow[];
  /** Rows with no prompt or no answer, which logs use for failed requests. */
  skipped: number;
  /** Lines below the header that were taken for comments. */
  comments: number;
  /** Where rows sum up the others. */
  summaryLines: number[];
  header: string[];
  columns: TraceColumns;
  /** Null where no column was taken for a time. */
  time: TimeReading | null;
  /** The tokens that a hash in `columns.blocks` stands for, if that could be told. */
  blockTokens: number | null;
  /** The share of prompt tokens in `columns.cached`. Null if some row has more cached than its prompt. */
  cachedShare: number | null;
}

export interface ReadOptions {
  columns?: ColumnChoice;
  /** From 0 to 1. */
  onProgress?(share: number): void;
  /** For a scenario. */
  leniency?: Leniency;
}

/** The file is a table, and another choice of columns or unit may read it. */
export class ColumnsError extends InputError {
  header: string[];
  /** As far as they were found. */
  columns: ColumnChoice;

  constructor(message: string, header: string[], columns: TraceColumns) {
    super(message);
    this.header = header;
    this.columns = namesOf(header, columns);
  }
}

export const namesOf = (
  header: string[],
  { time, prompt, output, timeUnit }: TraceColumns,
): ColumnChoice => ({
  time: header[time] ?? '',
  prompt: header[prompt] ?? '',
  output: header[output] ?? '',
  timeUnit,
});

/** Public traces that do not state their unit, known by their columns. */
function knownLayout(
  header: string[],
  blockTokens: number | null,
  times: string[],
): { name: string; unit: TimeUnit } | undefined {
  if (hasColumns(header, 'arrivedat', 'numprefilltokens')) return { name: 'Vidur', unit: 's' };
  if (hasColumns(header, 'timestamp', 'logtype')) return { name: 'BurstGPT', unit: 's' };
  if (hasColumns(header, 'timestamp', 'parentchatid')) return { name: 'Qwen-Bailian', unit: 's' };
  // Others borrow Mooncake's fields and count seconds, which shows in their blocks or their fractions.
  const isMooncake =
    blockTokens === USUAL_BLOCK_TOKENS && times.every((time) => Number.isInteger(Number(time)));
  if (isMooncake && hasColumns(header, 'timestamp', 'inputlength')) return { name: 'Mooncake', unit: 'ms' };
}

function checkFound(columns: TraceColumns, choice: ColumnChoice | undefined): void {
  const missing = missingFrom(columns);
  const named = missing.find((role) => choice?.[role]);
  if (named) throw new InputError(`It has no column named ${quote(choice![named])}.`);
  if (missing.some((role) => role !== 'time')) throw new InputError(noColumnFor(missing));
}

export interface TableReader {
  columns: TraceColumns;
  /** `blocks` are the row's hashes, if the table has a column of them. */
  add(cells: string[], line: number, shareRead: number, blocks?: unknown[]): void;
  skipComment(): void;
  skipSummary(line: number): void;
}

/** `feed` hands over each row below the header. */
export function readTable(
  header: string[],
  options: ReadOptions,
  feed: (reader: TableReader) => void,
): Trace {
  const choice = options.columns;
  const columns = columnsIn(header, choice);
  const { time, date, prompt, output, cached, session, promptParts, rivals, requestCount, total } = columns;
  const rows: TraceRow[] = [];
  const lines: number[] = [];
  const times: string[] = [];
  const hashes: unknown[][] = [];
  const sessions: string[] = [];
  const cachedTokens: number[] = [];
  const partTokens: number[] = [];
  const totalTokens: number[] = [];
  const summaryLines: number[] = [];
  let [skipped, comments] = [0, 0];

  const count = (cells: string[], column: number, line: number) =>
    tokensIn(cells[column], header[column], line);

  function add(cells: string[], line: number, shareRead: number, blocks?: unknown[]): void {
    const row: TraceRow = [0, count(cells, prompt, line), count(cells, output, line)];
    if (requestCount >= 0 && Number(cells[requestCount]) > 1)
      throw new InputError(
        `Line ${line} adds up ${Number(cells[requestCount])} requests (${quote(header[requestCount])}), so this is a table of totals. A trace needs a row for each request.`,
      );
    for (const [role, rival] of rivals) {
      if (count(cells, rival, line) !== count(cells, columns[role], line))
        throw new InputError(
          `Both ${quote(header[columns[role]])} and ${quote(header[rival])} could be the ${ROLES[role]}, and they differ on line ${line}.`,
        );
    }
    let parts = 0;
    for (const part of promptParts) parts += count(cells, part, line);
    if (row[1] + parts === 0 || row[2] === 0) return void skipped++;
    if (rows.push(row) > MAX_ROWS)
      throw new InputError(
        `The log has over ${formatNumber(MAX_ROWS)} requests. Cut it to its busiest hours.`,
      );
    if (rows.length % PROGRESS_ROWS === 0) options.onProgress?.(shareRead);
    lines.push(line);
    if (time >= 0) {
      const cell = cells[time]?.trim() ?? '';
      times.push(date >= 0 && /^\d\d?:/.test(cell) ? `${cells[date]?.trim()} ${cell}` : cell);
    }
    if (promptParts.length > 0) {
      partTokens.push(parts);
      if (total >= 0) totalTokens.push(count(cells, total, line));
    }
    if (blocks) hashes.push(blocks);
    if (cached >= 0) cachedTokens.push(count(cells, cached, line));
    if (cached >= 0 && session >= 0) sessions.push(cells[session]?.trim() ?? '');
  }

  function placeInTime(blockTokens: number | null): TimeReading {
    const clues = { ...columns, layout: knownLayout(header, blockTokens, times), name: header[time] };
    const { timesMs, reading } = readTimes(times, clues, (row) => `Line ${lines[row]}`);
    let [firstMs, lastMs] = [timesMs[0], timesMs[0]];
    for (let i = 1; i < rows.length; i++) {
      if (timesMs[i] < firstMs) firstMs = timesMs[i];
      if (timesMs[i] > lastMs) lastMs = timesMs[i];
    }
    if (lastMs - firstMs > MAX_SECONDS * 1000)
      throw new InputError('The log spans more than a year. Check its earliest and latest times.');
    rows.forEach((row, i) => (row[0] = Math.round((timesMs[i] - firstMs) * 1000) / 1000));
    return reading;
  }

  try {
    checkFound(columns, choice);
    feed({
      columns,
      add,
      skipComment: () => void comments++,
      skipSummary: (line) => void summaryLines.push(line),
    });
    if (rows.length === 0)
      throw new InputError('The log has a header but no request with both a prompt and an answer.');
    const areApart =
      promptParts.length > 0 &&
      areCachedApart(rows, partTokens, totalTokens, [header[prompt], header[promptParts[0]]]);
    if (areApart) rows.forEach((row, i) => (row[1] += partTokens[i]));
    const blockTokens = blockTokensOf(rows, hashes);
    const reading = time >= 0 ? placeInTime(blockTokens) : null;
    const isCachedPart = cached >= 0 && cachedTokens.every((tokens, i) => tokens <= rows[i][1]);
    const cachedShare = isCachedPart ? sum(cachedTokens) / sum(rows, (row) => row[1]) : null;
    if (blockTokens) shareBlocks(rows, hashes, blockTokens);
    else if (isCachedPart && session >= 0) shareTurns(rows, sessions, cachedTokens);
    if (rows.some((row, i) => i > 0 && row[0] < rows[i - 1][0])) rows.sort((a, b) => a[0] - b[0]);
    return {
      kind: 'trace',
      rows,
      skipped,
      comments,
      summaryLines,
      header,
      columns: areApart ? columns : { ...columns, promptParts: [] },
      time: reading,
      blockTokens,
      cachedShare,
    };
  } catch (error) {
    throw error instanceof InputError ? new ColumnsError(error.message, header, columns) : error;
  }
}
