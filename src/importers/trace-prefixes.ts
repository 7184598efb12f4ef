// The two ways in which a log says what its prompts share. The simulator has one prefix for each request.
import { greatest, range, sum } from 'd3-array';
import type { TraceRow } from '#engine/traffic/schema.ts';

/** Mooncake's, and so the one to choose where several sizes fit. */
export const USUAL_BLOCK_TOKENS = 512;
const BLOCK_SIZES = [USUAL_BLOCK_TOKENS, ...range(13).map((power) => 2 ** power)];
const ROWS_SAMPLED = 1000;

/** The tokens that one hash stands for, from how many hashes the prompts have. Null if no size fits most. */
export function blockTokensOf(rows: TraceRow[], blocks: unknown[][]): number | null {
  const sample = blocks
    .slice(0, ROWS_SAMPLED)
    .flatMap(({ length }, i) => (length > 0 ? [{ length, tokens: rows[i][1] }] : []));
  const fits = (size: number) =>
    sum(sample, ({ length, tokens }) => Number(Math.abs(tokens / size - length) < 1));
  const size = greatest(BLOCK_SIZES, fits)!;
  return fits(size) > sample.length / 2 ? size : null;
}

/** Gives each row the leading blocks that another row also has. */
export function shareBlocks(rows: TraceRow[], blocks: unknown[][], blockTokens: number): void {
  const uses = new Map<unknown, number>();
  for (const own of blocks) for (const block of own) uses.set(block, (uses.get(block) ?? 0) + 1);
  // The first blocks are a system prompt that all share, so a later one names the conversation.
  const namingBlock = Math.ceil(USUAL_BLOCK_TOKENS / blockTokens);
  const groups = new Map<unknown, number>();
  rows.forEach((row, i) => {
    const shared = [...blocks[i], null].findIndex((block) => (uses.get(block) ?? 0) < 2);
    if (shared <= 0) return;
    const name = blocks[i][Math.min(namingBlock, shared - 1)];
    if (!groups.has(name)) groups.set(name, groups.size);
    row.push(groups.get(name), Math.min(row[1], shared * blockTokens));
  });
}

/** Lets each turn find what the log says it found cached, as far as its session's last prompt held it. */
export function shareTurns(rows: TraceRow[], sessions: string[], cachedTokens: number[]): void {
  const lastTurns = new Map<string, number>();
  let groups = 0;
  for (const turn of range(rows.length).sort((a, b) => rows[a][0] - rows[b][0])) {
    const last = lastTurns.get(sessions[turn]);
    if (sessions[turn] !== '') lastTurns.set(sessions[turn], turn);
    // Less found than last time means that the context was cut or lost, so a new prefix begins.
    if (last === undefined || cachedTokens[turn] === 0 || cachedTokens[turn] < cachedTokens[last]) continue;
    rows[turn][3] = rows[last][3] ??= groups++;
    rows[turn][4] = cachedTokens[turn];
    rows[last][4] = Math.min(rows[last][1], cachedTokens[turn]);
  }
}
