// Totals and averages that a spreadsheet or a report has put among a log's rows.
import { wholeNumberIn } from './trace-cells.ts';
import type { TraceColumns } from './trace-columns.ts';

const HAS_LABEL = /\b((sub)?totals?|sum|average|mean)\b/i;
const IS_TOTAL = /^\W*(grand |sub)?totals?\W*$/i;
const IS_OTHER_LABEL = /^\W*(sum|average|mean)\W*$/i;
/** After this many rows, no request matches both of their sums by chance. */
const ROWS_PAST_CHANCE = 20;

/** The lengths of a run of rows, added up. */
class Sums {
  private rows = 0;
  private promptTokens = 0;
  private outputTokens = 0;

  add(promptTokens: number, outputTokens: number): void {
    this.rows++;
    this.promptTokens += promptTokens;
    this.outputTokens += outputTokens;
  }

  /** How many rows these lengths are the sums of, or 0. */
  rowsMatching(promptTokens: number, outputTokens: number): number {
    return this.promptTokens === promptTokens && this.outputTokens === outputTokens ? this.rows : 0;
  }
}

/**
 * Tells summaries from requests, given every row in order. A customer can be called "Total Wine", and a request can
 * equal the few before it, so short of a bare label it takes two signs: such a word, no time, or the right sums.
 */
export function summaryFinder({ time, prompt, output }: TraceColumns): (cells: string[]) => boolean {
  const overall = new Sums();
  let sinceSummary = new Sums();
  const isLabel = (cell: string, column: number) =>
    column !== prompt && column !== output && HAS_LABEL.test(cell);
  return (cells) => {
    const promptTokens = wholeNumberIn(cells[prompt] ?? '');
    const outputTokens = wholeNumberIn(cells[output] ?? '');
    const rowsSummed = Math.max(
      overall.rowsMatching(promptTokens, outputTokens),
      sinceSummary.rowsMatching(promptTokens, outputTokens),
    );
    const lacksTime = () => time >= 0 && !/\d/.test(cells[time] ?? '');
    const isSummary = cells.some(isLabel)
      ? rowsSummed > 0 ||
        lacksTime() ||
        cells.some((cell) => IS_TOTAL.test(cell)) ||
        IS_OTHER_LABEL.test(cells[0] || cells[1])
      : rowsSummed >= ROWS_PAST_CHANCE || (rowsSummed > 1 && lacksTime());
    if (isSummary) sinceSummary = new Sums();
    else {
      overall.add(promptTokens, outputTokens);
      sinceSummary.add(promptTokens, outputTokens);
    }
    return isSummary;
  };
}
