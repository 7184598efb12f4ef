import { InputError } from '#text/input-error.ts';
import { readFile } from './read-file.ts';
import { noColumnFor, type Trace } from './trace-table.ts';

/** For a replay, which has no use for any other kind of file. */
export async function readTimedTrace(file: Blob): Promise<Trace> {
  const imported = await readFile(file);
  if (imported.kind !== 'trace')
    throw new InputError(`That is a ${imported.kind}, not a request log. The playground can open it.`);
  if (!imported.hasTimes) throw new InputError(noColumnFor(['time']));
  return imported;
}
