import Papa from 'papaparse';

/** The byte-order mark makes Excel read accents. A cell that a spreadsheet would run as a formula gets an apostrophe before it. */
export const toCsv = (rows: (string | number | null)[][]): string =>
  `\ufeff${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
