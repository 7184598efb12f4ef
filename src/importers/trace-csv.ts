import Papa from 'papaparse';
import { MAX_SECONDS, MAX_TOKENS_PER_REQUEST } from '#engine/limits.ts';
import type { TraceRow } from '#engine/traffic/schema.ts';
import { formatNumber } from '#text/format.ts';
import { InputError, quote } from '#text/input-error.ts';
import { readTimesMs } from './timestamps.ts';
import { findColumns, type TraceColumns } from './trace-columns.ts';

const MAX_BYTES = 200e6;
const MAX_ROWS = 2_000_000;
const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_SEARCH = { rows: 50, characters: 100_000 };

export interface Trace {
  /** In order of arrival, the first at 0. */
  rows: TraceRow[];
  /** Rows with no prompt or no answer, which logs use for failed requests. */
  skipped: number;
}

const NEEDED = {
  time: 'arrival time (such as "timestamp" or "arrival_ms")',
  prompt: 'prompt length (such as "prompt_tokens")',
  output: 'answer length (such as "output_tokens")',
};

const missingFrom = (columns: TraceColumns) =>
  (['time', 'prompt', 'output'] as const).filter((column) => columns[column] < 0);

/** The header is the first row that names all three columns, whatever stands above it. */
function findHeader(text: string) {
  const top = text.slice(0, HEADER_SEARCH.characters);
  const [best] = DELIMITERS.flatMap((delimiter) =>
    Papa.parse<string[]>(top, { delimiter, preview: HEADER_SEARCH.rows }).data.map((cells, index) => ({
      delimiter,
      cells,
      line: index + 1,
      columns: findColumns(cells),
    })),
  ).sort((a, b) => missingFrom(a.columns).length - missingFrom(b.columns).length);
  const missing = missingFrom(best.columns).map((column) => NEEDED[column]);
  if (missing.length > 0) {
    throw new InputError(
      `Found no column for ${missing.join(' or ')}. The log must be a UTF-8 CSV with a header row.`,
    );
  }
  return best;
}

function tokensIn(cell: string, column: string, line: number): number {
  const isGrouped = /^[1-9]\d{0,2}([,.'’\s]\d{3})+$/.test(cell);
  const tokens = cell === '' ? NaN : Number(isGrouped ? cell.replace(/\D/g, '') : cell.replace(',', '.'));
  if (Number.isInteger(tokens) && tokens >= 0 && tokens <= MAX_TOKENS_PER_REQUEST) return tokens;
  throw new InputError(
    `Line ${line}: ${quote(column)} must be a whole number of tokens, up to ${formatNumber(MAX_TOKENS_PER_REQUEST)}, not ${quote(cell)}.`,
  );
}

function readCells(text: string) {
  const { delimiter, columns, cells: header, line: headerLine } = findHeader(text);
  const kept = { lines: [] as number[], times: [] as string[], rows: [] as TraceRow[], skipped: 0 };
  let line = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    step({ data, errors }) {
      if (++line <= headerLine) return;
      if (errors.length > 0)
        throw new InputError(`Line ${line}: a quotation mark is out of place or never closed.`);
      const cell = (column: number) => data[column]?.trim() ?? '';
      const isBlank = data.every((value) => value.trim() === '');
      if (isBlank || cell(0).startsWith('#') || cell(columns.time) === header[columns.time].trim()) return;
      if (data.slice(header.length).some((value) => value.trim() !== '')) {
        throw new InputError(
          `Line ${line} has more cells than the header. Quote any value that holds ${quote(delimiter)}.`,
        );
      }
      const prompt = tokensIn(cell(columns.prompt), header[columns.prompt], line);
      const output = tokensIn(cell(columns.output), header[columns.output], line);
      if (prompt === 0 || output === 0) return void kept.skipped++;
      if (kept.rows.push([0, prompt, output]) > MAX_ROWS) {
        throw new InputError(
          `The log has over ${formatNumber(MAX_ROWS)} requests. Cut it to its busiest hours.`,
        );
      }
      kept.lines.push(line);
      kept.times.push(columns.date < 0 ? cell(columns.time) : `${cell(columns.date)} ${cell(columns.time)}`);
    },
  });
  return { ...kept, msPerUnit: columns.msPerUnit };
}

/** Keeps three numbers a request and nothing else, or throws an InputError. */
export async function readTraceCsv(file: Blob): Promise<Trace> {
  if (file.size > MAX_BYTES)
    throw new InputError(`The file is over ${MAX_BYTES / 1e6} MB. Cut it to its busiest hours.`);
  const text = (await file.text()).replace(/\r\n?/g, '\n');
  if (text.trim() === '') throw new InputError('The file is empty.');

  const { rows, times, lines, skipped, msPerUnit } = readCells(text);
  if (rows.length === 0)
    throw new InputError('The log has a header but no request with both a prompt and an answer.');
  const timesMs = readTimesMs(times, msPerUnit, (row) => `Line ${lines[row]}`);
  const firstMs = timesMs.reduce((a, b) => Math.min(a, b));
  rows.forEach((row, i) => (row[0] = Math.round((timesMs[i] - firstMs) * 1000) / 1000));
  rows.sort((a, b) => a[0] - b[0]);
  if (rows.at(-1)![0] > MAX_SECONDS * 1000)
    throw new InputError('The log spans more than a year. Check its earliest and latest times.');
  return { rows, skipped };
}
