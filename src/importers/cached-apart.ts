// Some logs count cached tokens in the input and some beside it, under much the same names.
import type { TraceRow } from '#engine/traffic/schema.ts';

/** Anthropic's API and Bedrock count them apart. OpenTelemetry's `gen_ai.` attributes do not. */
const isNamedApart = (promptName: string, partName: string) =>
  /input.?token/i.test(promptName) &&
  /input/i.test(partName.split('.').at(-1)!) &&
  !/gen_?ai/i.test(promptName);

/**
 * Whether each row's tokens read from and written to the cache must be added to its prompt. The figures say so if they
 * can, and otherwise the names. `totalTokens` is empty where the log has no such column.
 */
export function areCachedApart(
  rows: TraceRow[],
  partTokens: number[],
  totalTokens: number[],
  [promptName, partName]: string[],
): boolean {
  if (partTokens.some((tokens, i) => tokens > rows[i][1])) return true;
  const telling = partTokens.findIndex((tokens, i) => tokens > 0 && totalTokens[i] > 0);
  if (telling < 0) return isNamedApart(promptName, partName);
  return totalTokens[telling] >= rows[telling][1] + rows[telling][2] + partTokens[telling];
}
