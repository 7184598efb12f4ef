import Papa from 'papaparse';

/** A cell that a spreadsheet would run as a formula gets an apostrophe before it. */
export const toCsv = (rows: (string | number | null)[][]): string =>
  `${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
