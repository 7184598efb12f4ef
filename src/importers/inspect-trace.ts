import { percentilesInPlace } from '#engine/stats/percentile.ts';
import { formatCount, formatMs, formatNumber, formatPercent, formatRate } from '#text/format.ts';
import { quote } from '#text/input-error.ts';
import { countsTokens } from './trace-columns.ts';
import { namesOf, type Trace } from './trace-table.ts';

const MOST_NAMES_LISTED = 12;
const IGNORED = {
  tenant: 'every request is replayed as one tenant’s',
  priority: 'requests are replayed in order of arrival',
  model: 'every request is replayed on one model',
};

/** The columns that give shared prefixes, and what came of them. */
function prefixesIn({ header, columns, blockTokens, cachedShare }: Trace): { used: number[]; note?: string } {
  const { blocks, session, cached } = columns;
  const name = (column: number) => quote(header[column]);
  const tooSlow = 'A replay prefills every prompt in full, so it overstates the time and the cost';
  if (blockTokens)
    return {
      used: [blocks],
      note: `Shared prefixes come from ${name(blocks)}, at ${formatCount(blockTokens, 'token')} a block.`,
    };
  const share = cachedShare !== null && `${formatPercent(cachedShare)} of prompt tokens were cached`;
  if (share && session >= 0)
    return {
      used: [session, cached],
      note: `Shared prefixes come from ${name(session)} and ${name(cached)}, which says that ${share}.`,
    };
  const note =
    (share &&
      `${name(cached)} says that ${share}, but no session_id column says which requests share them. ${tooSlow}.`) ||
    (cached >= 0 &&
      `${name(cached)} is sometimes more than the prompt, so it cannot be a part of it. ${tooSlow}.`) ||
    (blocks >= 0 && `No one block size fits ${name(blocks)} and the prompts’ lengths. ${tooSlow}.`) ||
    (session >= 0 &&
      `${name(session)} needs a cached_tokens column beside it to say what its turns share. ${tooSlow} of long sessions.`);
  return { used: [], note: note || undefined };
}

/** Which columns and units were used, and what was left out. */
export function howItWasRead(trace: Trace) {
  const { header, columns, time, skipped, comments, summaryLines } = trace;
  const name = (column: number) => quote(header[column]);
  const prefixes = prefixesIn(trace);
  const [times, prompts] = [
    [columns.date, columns.time],
    [columns.prompt, ...columns.promptParts],
  ].map((some) => some.filter((column) => column >= 0));
  const used = new Set([...times, ...prompts, columns.output, ...prefixes.used]);
  const unused = header.filter((cell, column) => cell.trim() !== '' && !used.has(column));
  const more = unused.length - MOST_NAMES_LISTED;
  const unsure = [columns.prompt, columns.output].filter((column) => !countsTokens(header[column]));
  const sentences = (...all: unknown[]) => all.filter((each) => typeof each === 'string');
  return {
    columns: { ...namesOf(header, columns), timeUnit: time?.unit ?? undefined },
    unused,
    notes: sentences(
      sentences(
        time
          ? `Arrival times are from ${times.map(name).join(' and ')}, read as ${time.words}.`
          : 'No column was taken for a time, so it gives lengths only.',
        `Prompt tokens are from ${prompts.map(name).join(' plus ')}, and answer tokens from ${name(columns.output)}.`,
        unsure.length > 0 &&
          `Check that ${unsure.map(name).join(' and ')} ${unsure.length > 1 ? 'count' : 'counts'} tokens, not characters.`,
        unused.length > 0 &&
          `Not used: ${unused.slice(0, MOST_NAMES_LISTED).map(quote).join(', ')}${more > 0 ? ` and ${formatNumber(more)} more` : ''}.`,
      ).join(' '),
      skipped > 0 && `It leaves out ${formatCount(skipped, 'row')} with no prompt or no answer, as failed.`,
      summaryLines.length > 0 &&
        `It leaves out ${formatCount(summaryLines.length, 'row')} of totals or averages, ${summaryLines.length > 1 ? 'the first ' : ''}on line ${summaryLines[0]}.`,
      comments > 0 && `It leaves out ${formatCount(comments, 'line')} that a # marks as a comment.`,
    ),
    /** What matters to a server with a cache and a scheduler. */
    replayNotes: sentences(
      prefixes.note,
      ...Object.entries(IGNORED).map(([extra, effect]) => {
        const column = columns[extra as keyof typeof IGNORED];
        return column >= 0 && `${name(column)} is ignored, so ${effect}.`;
      }),
    ),
  };
}

export function inspectTrace(trace: Trace) {
  const { rows, time, skipped } = trace;
  const [promptTokens, outputTokens] = ([1, 2] as const).map((column) => {
    const [p50, p99] = percentilesInPlace(
      new Float64Array(rows.length).map((_, i) => rows[i][column]),
      [50, 99],
    );
    return { p50, p99 };
  });
  const seconds = time ? rows.at(-1)![0] / 1000 : null;
  const rate = seconds ? rows.length / seconds : null;
  const tied = rows.reduce((count, row, i) => count + Number(i > 0 && row[0] === rows[i - 1][0]), 0);
  const { columns, unused, notes, replayNotes } = howItWasRead(trace);
  return {
    title: `A trace of ${formatCount(rows.length, 'request')}${rate ? ` over ${formatMs(1000 * seconds!)}, or ${formatRate(rate)}` : ''}`,
    table: [
      ['Tokens', 'p50', 'p99'],
      ...Object.entries({ Prompt: promptTokens, Answer: outputTokens }).map(([name, { p50, p99 }]) => [
        name,
        formatNumber(p50, 2),
        formatNumber(p99, 2),
      ]),
    ],
    notes: [
      ...notes,
      ...replayNotes,
      ...(time && tied > rows.length / 2
        ? [
            'Most requests share their time with another, so a replay will show bursts that may not have happened.',
          ]
        : []),
    ],
    figures: {
      kind: 'trace' as const,
      requests: rows.length,
      seconds,
      rate,
      promptTokens,
      outputTokens,
      skipped,
      columns,
      unusedColumns: unused,
    },
  };
}
