// Totals and averages that a spreadsheet or a report has put among a log's rows.
import { wholeNumberIn } from './trace-cells.ts';
import type { TraceColumns } from './trace-columns.ts';

const HAS_LABEL = /\b((sub)?totals?|sum|average|mean)\b/i;
const IS_TOTAL = /^\W*(grand |sub)?totals?\W*$/i;
const IS_OTHER_LABEL = /^\W*(sum|average|mean)\W*$/i;
/** After this many rows, no request matches both of their sums by chance. */
const ROWS_PAST_CHANCE = 20;

/**
 * Tells summaries from requests, given every row in order. A customer can be called "Total Wine", and a request can
 * equal the few before it, so short of a bare label it takes two signs: such a word, no time, or the right sums.
 */
export function summaryFinder({ time, prompt, output }: TraceColumns): (cells: string[]) => boolean {
  const overall = { rows: 0, prompt: 0, output: 0 };
  let sinceSummary = { ...overall };
  return (cells) => {
    const [promptTokens, outputTokens] = [
      wholeNumberIn(cells[prompt] ?? ''),
      wholeNumberIn(cells[output] ?? ''),
    ];
    const hasLabel = cells.some((cell) => HAS_LABEL.test(cell));
    // A request often equals the one before it.
    const leastRows = hasLabel ? 1 : 2;
    const matches = (sums: typeof overall) =>
      sums.rows >= leastRows && sums.prompt === promptTokens && sums.output === outputTokens;
    const lacksTime = time >= 0 && !/\d/.test(cells[time] ?? '');
    const isSummary =
      Number(hasLabel) + Number(lacksTime) + Number(matches(overall) || matches(sinceSummary)) >= 2 ||
      (overall.rows >= ROWS_PAST_CHANCE && matches(overall)) ||
      (hasLabel && (cells.some((cell) => IS_TOTAL.test(cell)) || IS_OTHER_LABEL.test(cells[0] || cells[1])));
    if (isSummary) sinceSummary = { rows: 0, prompt: 0, output: 0 };
    else
      for (const sums of [overall, sinceSummary]) {
        sums.rows++;
        sums.prompt += promptTokens;
        sums.output += outputTokens;
      }
    return isSummary;
  };
}
