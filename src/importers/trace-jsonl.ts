import { InputError, quote } from '#text/input-error.ts';
import { isObject, type JsonObject, type recordsIn } from './json.ts';
import { columnsIn, missingFrom } from './trace-columns.ts';
import { type ReadOptions, readTable, type Trace } from './trace-table.ts';
import { UNKNOWN_FORMAT } from './unread-formats.ts';

const FIELD_SEARCH = { records: 1000, depth: 4, fields: 1000 };

/** Each field's path by its dotted name. A failed request may lack some, so many records are searched. */
function fieldsIn(records: JsonObject[]): Map<string, string[]> {
  const fields = new Map<string, string[]>();
  function search(object: JsonObject, above: string[]): void {
    for (const [key, value] of Object.entries(object)) {
      const path = [...above, key];
      if (isObject(value) && path.length < FIELD_SEARCH.depth) search(value, path);
      else if (value !== null && fields.size < FIELD_SEARCH.fields) fields.set(path.join('.'), path);
    }
  }
  for (const record of records) search(record, []);
  return fields;
}

const valueAt = (record: JsonObject, path: string[]) =>
  path.reduce<unknown>((value, key) => (isObject(value) ? value[key] : undefined), record);

export function readTraceRecords(records: ReturnType<typeof recordsIn>, options: ReadOptions): Trace {
  const fields = fieldsIn(records.slice(0, FIELD_SEARCH.records).map(({ record }) => record));
  const [header, paths] = [[...fields.keys()], [...fields.values()]];
  if (records.length === 1 && missingFrom(columnsIn(header, options.columns)).length > 1)
    throw new InputError(UNKNOWN_FORMAT);

  return readTable(header, options, ({ columns, add }) => {
    const { time, date, prompt, output, session, cached, promptParts, rivals, blocks, total } = columns;
    const wanted = [time, date, prompt, output, session, cached, total, ...promptParts]
      .concat(rivals.map(([, column]) => column))
      .filter((column) => column >= 0);
    records.forEach(({ record, line }, i) => {
      const cells: string[] = [];
      for (const column of wanted) {
        const value = valueAt(record, paths[column]) ?? '';
        if (typeof value === 'object')
          throw new InputError(`Line ${line}: ${quote(header[column])} must be a single value.`);
        cells[column] = String(value);
      }
      const hashes = blocks < 0 ? undefined : [valueAt(record, paths[blocks]) ?? []].flat();
      add(cells, line, i / records.length, hashes);
    });
  });
}
