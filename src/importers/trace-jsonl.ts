import { InputError, quote } from '#text/input-error.ts';
import type { recordsIn } from './json.ts';
import { type ReadOptions, type Trace, traceBuilder } from './trace-table.ts';

const MOONCAKE_BLOCK_TOKENS = 512;

export function readTraceRecords(records: ReturnType<typeof recordsIn>, options: ReadOptions): Trace {
  const header = Object.keys(records[0].record);
  const trace = traceBuilder(header, options);
  const blocksOf = ({ hash_ids }: Record<string, unknown>) =>
    Array.isArray(hash_ids) ? (hash_ids as unknown[]) : [];
  const uses = new Map<unknown, number>();
  for (const { record } of records)
    for (const block of blocksOf(record)) uses.set(block, (uses.get(block) ?? 0) + 1);
  const groups = new Map<unknown, number>();
  const wanted = [trace.columns.time, trace.columns.prompt, trace.columns.output].filter(
    (column) => column >= 0,
  );

  records.forEach(({ record, line }, i) => {
    const cells: string[] = [];
    for (const column of wanted) {
      const value = record[header[column]] ?? '';
      if (typeof value === 'object')
        throw new InputError(`Line ${line}: ${quote(header[column])} must be a single value.`);
      cells[column] = String(value);
    }
    const row = trace.add(cells, line, i / records.length);
    // The simulator has one level of prefix, so a request joins its conversation, which its second block names.
    const blocks = blocksOf(record);
    const shared = [...blocks, null].findIndex((block) => (uses.get(block) ?? 0) < 2);
    if (!row || shared === 0) return;
    const name = blocks[Math.min(1, shared - 1)];
    if (!groups.has(name)) groups.set(name, groups.size);
    row.push(groups.get(name), Math.min(row[1], shared * MOONCAKE_BLOCK_TOKENS));
  });
  return trace.finish();
}
