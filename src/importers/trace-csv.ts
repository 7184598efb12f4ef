import { least } from 'd3-array';
import Papa from 'papaparse';
import { InputError, quote } from '#text/input-error.ts';
import { summaryFinder } from './summary-rows.ts';
import { columnsIn, missingFrom } from './trace-columns.ts';
import { type ReadOptions, readTable, type Trace } from './trace-table.ts';
import { UNKNOWN_FORMAT } from './unread-formats.ts';

export const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_SEARCH = { rows: 50, characters: 100_000 };
const MAX_COLUMNS = 1000;
/** What a spreadsheet writes for a value that it could not work out, or had no room to show. */
const SPREADSHEET_ERROR = /^#(N\/A|[A-Z/0]+[!?]|#{3,}$)/;

/** What psql, mysql and Markdown draw round a table, and the count and time that they print under it. */
const TABLE_FURNITURE = /^([-+=:|\s]+|\(\d+ rows?\)\s*|\d+ rows? in set.*|Time: [\d.,]+ ms.*)$/s;

const isBlank = (cell: string) => cell.trim() === '';
const numbersIn = (cells: string[]) => cells.filter((cell) => /^\s*\d[\d.,]*\s*$/.test(cell)).length;

/** The header is the first row that names the most columns, or else the first of the widest. */
function findHeader(text: string, options: ReadOptions) {
  const top = text.slice(0, HEADER_SEARCH.characters);
  const candidates = DELIMITERS.flatMap((delimiter) =>
    Papa.parse<string[]>(top, { delimiter, preview: HEADER_SEARCH.rows })
      .data.map((cells, row, all) => ({ delimiter, cells, row, below: all.slice(row + 1) }))
      .filter(({ cells }) => cells.length <= MAX_COLUMNS)
      .map((each) => ({
        ...each,
        missing: missingFrom(columnsIn(each.cells, options.columns)).length,
      })),
  );
  const found = least(
    candidates,
    (a, b) => a.missing - b.missing || (a.missing === 3 ? b.cells.length - a.cells.length : 0),
  );
  if (!found || (found.missing > 1 && !found.below.some((cells) => numbersIn(cells) >= 2)))
    throw new InputError(UNKNOWN_FORMAT);
  if (found.missing === 3 && numbersIn(found.cells) >= 2)
    throw new InputError(
      'The table has no header row. Add one that names its columns, such as timestamp,prompt_tokens,output_tokens.',
    );
  return found;
}

export function readTraceCsv(whole: string, options: ReadOptions = {}): Trace {
  const start = whole.lastIndexOf('\n', whole.search(/[^\s,;]/)) + 1;
  const text = whole.slice(start);
  const linesAbove = whole.slice(0, start).split('\n').length - 1;
  const { delimiter, cells: header, row: headerRow } = findHeader(text, options);

  return readTable(header, options, ({ columns, add, skipComment, skipSummary }) => {
    const { time, prompt, output, blocks } = columns;
    // An id such as "#12" may open a row, and a time or a length may not.
    const mayOpenWithHash = ![time, prompt, output].includes(0);
    const isComment = ([first]: string[], isUsual: boolean) =>
      !SPREADSHEET_ERROR.test(first) && !(isUsual && mayOpenWithHash && /^#\S/.test(first));
    const isSummary = summaryFinder(columns);
    let line = linesAbove;
    Papa.parse<string[]>(text, {
      delimiter,
      step({ data, errors, meta }) {
        if (++line <= linesAbove + headerRow + 1) return;
        if (errors.length > 0)
          throw new InputError(`Line ${line}: a quotation mark is out of place or never closed.`);
        const isUsual = data.length === header.length && Number(data[prompt]) > 0;
        if (data[0][0] === '#' && isComment(data, isUsual)) return skipComment();
        if (!isUsual) {
          if (data.every(isBlank) || data[prompt] === header[prompt] || TABLE_FURNITURE.test(data.join('|')))
            return;
          if (!data.slice(header.length).every(isBlank)) {
            throw new InputError(
              `Line ${line} has more cells than the header. Quote any value that holds ${quote(delimiter)}.`,
            );
          }
        }
        if (isSummary(data)) return skipSummary(line);
        const hashes = blocks < 0 ? undefined : (data[blocks]?.match(/[\w-]+/g) ?? []);
        add(data, line, meta.cursor / text.length, hashes);
      },
    });
  });
}
