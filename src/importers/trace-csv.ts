import Papa from 'papaparse';
import { InputError, quote } from '#text/input-error.ts';
import { columnsIn, missingFrom, type ReadOptions, type Trace, traceBuilder } from './trace-table.ts';

export const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_SEARCH = { rows: 50, characters: 100_000 };

/** The header is the first row that names the most columns, or else the first of the widest. */
function findHeader(text: string, { columns }: ReadOptions) {
  const top = text.slice(0, HEADER_SEARCH.characters);
  return DELIMITERS.flatMap((delimiter) =>
    Papa.parse<string[]>(top, { delimiter, preview: HEADER_SEARCH.rows }).data.map((cells, index) => ({
      delimiter,
      cells,
      line: index + 1,
      missing: missingFrom(columnsIn(cells, columns)).length,
    })),
  ).sort((a, b) => a.missing - b.missing || (a.missing === 3 ? b.cells.length - a.cells.length : 0))[0];
}

export function readTraceCsv(text: string, options: ReadOptions = {}): Trace {
  const { delimiter, cells: header, line: headerLine } = findHeader(text, options);
  const trace = traceBuilder(header, options);
  const promptColumn = trace.columns.prompt;
  let line = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    step({ data, errors, meta }) {
      if (++line <= headerLine) return;
      if (errors.length > 0)
        throw new InputError(`Line ${line}: a quotation mark is out of place or never closed.`);
      const isUsual = data.length === header.length && Number(data[promptColumn]) > 0;
      if (data[0][0] === '#' || data[0][0] === '`') return;
      if (!isUsual) {
        if (data.every((value) => value.trim() === '') || data[promptColumn] === header[promptColumn]) return;
        if (data.slice(header.length).some((value) => value.trim() !== '')) {
          throw new InputError(
            `Line ${line} has more cells than the header. Quote any value that holds ${quote(delimiter)}.`,
          );
        }
      }
      trace.add(data, line, meta.cursor / text.length);
    },
  });
  return trace.finish();
}
