// What CSV and JSONL traces share: from rows of cells to three numbers a request, and nothing else.
import { MAX_SECONDS, MAX_TOKENS_PER_REQUEST } from '#engine/limits.ts';
import type { TraceRow } from '#engine/traffic/schema.ts';
import { formatNumber } from '#text/format.ts';
import { InputError, quote } from '#text/input-error.ts';
import { readTimesMs } from './timestamps.ts';
import { chosenColumns, type ColumnChoice, findColumns, type TraceColumns } from './trace-columns.ts';

const MAX_ROWS = 2_000_000;
const PROGRESS_ROWS = 50_000;

export interface Trace {
  kind: 'trace';
  /** In order of arrival, the first at 0. Without times, all are at 0. */
  rows: TraceRow[];
  hasTimes: boolean;
  /** Rows with no prompt or no answer, which logs use for failed requests. */
  skipped: number;
  header: string[];
}

export interface ReadOptions {
  columns?: ColumnChoice;
  /** From 0 to 1. */
  onProgress?(share: number): void;
}

/** The file is a table, and the reader must say which columns to use. */
export class ColumnsError extends InputError {
  header: string[] = [];
}

const NEEDED = {
  time: 'arrival time (such as "timestamp" or "arrival_ms")',
  prompt: 'prompt length (such as "prompt_tokens")',
  output: 'answer length (such as "output_tokens")',
};

export const columnsIn = (header: string[], choice?: ColumnChoice) =>
  choice ? chosenColumns(header, choice) : findColumns(header);
export const missingFrom = (columns: TraceColumns) =>
  (['time', 'prompt', 'output'] as const).filter((column) => columns[column] < 0);
export const noColumnFor = (missing: (keyof typeof NEEDED)[]) =>
  `Found no column for ${missing.map((column) => NEEDED[column]).join(' or ')}.`;

function tokensIn(cell: string, column: string, line: number): number {
  const plain = Number(cell);
  // "1.000" is a thousand, so only what has no mark in it takes the short cut.
  if (plain > 0 && plain <= MAX_TOKENS_PER_REQUEST && !cell.includes('.') && Number.isInteger(plain))
    return plain;
  const text = cell.trim();
  const isGrouped = /^[1-9]\d{0,2}([,.'’\s]\d{3})+$/.test(text);
  const tokens = text === '' ? NaN : Number(isGrouped ? text.replace(/\D/g, '') : text.replace(',', '.'));
  if (Number.isInteger(tokens) && tokens >= 0 && tokens <= MAX_TOKENS_PER_REQUEST) return tokens;
  throw new InputError(
    `Line ${line}: ${quote(column)} must be a whole number of tokens, up to ${formatNumber(MAX_TOKENS_PER_REQUEST)}, not ${quote(text)}.`,
  );
}

export function traceBuilder(header: string[], { columns: choice, onProgress }: ReadOptions) {
  const columns = columnsIn(header, choice);
  const missing = missingFrom(columns);
  const hasTimes = columns.time >= 0;
  if (missing.some((column) => column !== 'time' || choice?.time)) {
    throw Object.assign(
      new ColumnsError(`${noColumnFor(missing)} A trace must be UTF-8 CSV with a header row, or JSONL.`),
      { header },
    );
  }
  const rows: TraceRow[] = [];
  const lines: number[] = [];
  const times: string[] = [];
  let skipped = 0;

  return {
    columns,
    /** Returns the row, unless it is left out. */
    add(cells: string[], line: number, shareRead: number): TraceRow | undefined {
      const row: TraceRow = [
        0,
        tokensIn(cells[columns.prompt] ?? '', header[columns.prompt], line),
        tokensIn(cells[columns.output] ?? '', header[columns.output], line),
      ];
      if (row[1] === 0 || row[2] === 0) return void skipped++;
      if (rows.push(row) > MAX_ROWS)
        throw new InputError(
          `The log has over ${formatNumber(MAX_ROWS)} requests. Cut it to its busiest hours.`,
        );
      if (rows.length % PROGRESS_ROWS === 0) onProgress?.(shareRead);
      lines.push(line);
      const time = cells[columns.time]?.trim() ?? '';
      if (hasTimes) times.push(columns.date < 0 ? time : `${cells[columns.date]?.trim()} ${time}`);
      return row;
    },
    finish(): Trace {
      if (rows.length === 0)
        throw new InputError('The log has a header but no request with both a prompt and an answer.');
      if (hasTimes) {
        const timesMs = readTimesMs(times, columns.msPerUnit, (row) => `Line ${lines[row]}`);
        let [firstMs, isInOrder] = [timesMs[0], true];
        for (let i = 1; i < rows.length; i++) {
          if (timesMs[i] < timesMs[i - 1]) isInOrder = false;
          if (timesMs[i] < firstMs) firstMs = timesMs[i];
        }
        rows.forEach((row, i) => (row[0] = Math.round((timesMs[i] - firstMs) * 1000) / 1000));
        if (!isInOrder) rows.sort((a, b) => a[0] - b[0]);
        if (rows.at(-1)![0] > MAX_SECONDS * 1000)
          throw new InputError('The log spans more than a year. Check its earliest and latest times.');
      }
      return { kind: 'trace', rows, hasTimes, skipped, header };
    },
  };
}
