import * as v from 'valibot';
import { readText } from '#importers/read-text.ts';
import { InputError } from '#text/input-error.ts';
import { type Entry, entrySchema, PROGRESS_VERSION } from './entry.ts';

const FORMAT = 'latency-lab-progress';
const MAX_BYTES = 20e6;

const envelope = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ format: v.literal(FORMAT), version: v.number(), entries: v.optional(v.unknown()) }),
);

export const writeBackup = (entries: Entry[]): string =>
  JSON.stringify({ format: FORMAT, version: PROGRESS_VERSION, entries }, null, 1);

/** All of a backup's entries, or an InputError: never some of them. */
export async function readBackup(file: Blob): Promise<Entry[]> {
  if (file.size > MAX_BYTES)
    throw new InputError(`That file is over ${MAX_BYTES / 1e6} MB, too large to be a progress file.`);
  const backup = v.safeParse(envelope, await readText(file));
  if (!backup.success)
    throw new InputError('That is not a whole Latency Lab progress file. Export it again.');
  if (backup.output.version > PROGRESS_VERSION) {
    throw new InputError('That file comes from a newer Latency Lab. Update this one to open it.');
  }
  const entries = v.safeParse(v.array(entrySchema), backup.output.entries, { abortEarly: true });
  if (!entries.success) {
    throw new InputError(
      `That file is damaged at entries.${v.getDotPath(entries.issues[0]) ?? ''}. Export it again.`,
    );
  }
  return entries.output;
}
