import * as v from 'valibot';
import { InputError, quote } from '#text/input-error.ts';

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The parser's own message is left out, because it quotes the file. */
export function parseJson(text: string, name: string, firstLine = 1): unknown {
  try {
    return JSON.parse(text);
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
}

/** One JSON value, with an array spread out, or one value on each line. */
export function recordsIn(text: string): { record: JsonObject; line: number }[] {
  const lines = text.split('\n');
  const isLines =
    lines.filter((line) => /^\s*\{.*\}\s*$/.test(line)).length > 1 &&
    /^\s*\{.*\}\s*$/.test(lines.find((line) => line.trim())!);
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
  const field = quote(v.getDotPath(issues[0]) ?? '');
  throw new InputError(
    `This looks like ${format}, but its field ${field} is ${issues[0].input === undefined ? 'missing' : `not as expected (${issues[0].expected ?? issues[0].type})`}.`,
  );
}
