import * as v from 'valibot';
import { InputError, quote } from '#text/input-error.ts';

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const MAX_DEPTH = 100;

const isNestedPast = (value: unknown, depth: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth === 0 || Object.values(value).some((inner) => isNestedPast(inner, depth - 1)));

/** The parser's own message is left out, because it quotes the file. */
export function parseJson(text: string, name: string, firstLine = 1): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const position = Number(
      /position (\d+)/.exec((error as SyntaxError).message)?.[1] ?? (text.includes('\n') ? NaN : 0),
    );
    const where = Number.isNaN(position)
      ? ''
      : ` at line ${firstLine - 1 + text.slice(0, position).split('\n').length}`;
    throw new InputError(
      `${name} is not valid JSON${where}: look for a stray comma, a comment, a wrong quotation mark or a missing end`,
    );
  }
  if (text.length > 2 * MAX_DEPTH && isNestedPast(value, MAX_DEPTH))
    throw new InputError(`${name} nests lists or objects more than ${MAX_DEPTH} deep: flatten it`);
  return value;
}

/** Python writes Infinity and NaN where JSON has no word, as for an unlimited request rate. */
const withoutPythonWords = (text: string) =>
  /Infinity|NaN/.test(text)
    ? text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|-?Infinity|NaN/g, (found) =>
        found[0] === '"' ? found : 'null',
      )
    : text;

/** One JSON value, with an array spread out, or one value on each line. */
export function recordsIn(written: string): { record: JsonObject; line: number }[] {
  const text = withoutPythonWords(written);
  const lines = text.split('\n');
  const [first, second] = lines.filter((line) => line.trim());
  const isLines = second !== undefined && /^\s*\{.*\}\s*$/s.test(first);
  const values = isLines
    ? lines.flatMap((line, i) =>
        line.trim() ? [{ record: parseJson(line, 'The file', i + 1), line: i + 1 }] : [],
      )
    : [parseJson(text, 'The file')].flat().map((record, i) => ({ record, line: i + 1 }));
  const stray = values.find(({ record }) => !isObject(record));
  if (stray || values.length === 0)
    throw new InputError(`Record ${stray?.line ?? 1} is not a JSON object with named fields.`);
  return values as { record: JsonObject; line: number }[];
}

/** Checks part of an outside format, and names the field that is not as expected. */
export function expectShape<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  format: string,
): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (success) return output;
  const path = v.getDotPath(issues[0]) ?? '';
  // The end of a long path says most.
  const field = quote(path.length > 44 ? `…${path.slice(-44)}` : path);
  throw new InputError(
    `This looks like ${format}, but its field ${field} is ${issues[0].input === undefined ? 'missing' : `not as expected (${issues[0].expected ?? issues[0].type})`}.`,
  );
}
