import { parseArgs } from 'node:util';
import { inspect, type Inspection } from '#importers/inspect.ts';
import { type Imported, readFile } from '#importers/read-file.ts';
import { changeBetween } from '#importers/scrapes/change.ts';
import { type ColumnChoice, TIME_UNITS, type TimeUnit } from '#importers/trace-columns.ts';
import { ColumnsError } from '#importers/trace-table.ts';
import { InputError } from '#text/input-error.ts';
import { nameOfInput, readInput } from './read-input.ts';

const text = { type: 'string' } as const;

function inWords({ title, table, notes }: Inspection): string {
  const widths = table[0]?.map((_, column) => Math.max(...table.map((row) => row[column].length)));
  const rows =
    table.length > 1
      ? table.map((row) =>
          `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('   ')}`.trimEnd(),
        )
      : [];
  return [title, ...rows, ...notes].join('\n').replaceAll('\u00a0', ' ');
}

export async function inspectCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options: { json: { type: 'boolean' }, time: text, prompt: text, output: text, 'time-unit': text },
    allowPositionals: true,
  });
  const { time, prompt, output, 'time-unit': timeUnit } = values;
  if (positionals.length === 0)
    throw new InputError('inspect takes one or more files, or - for standard input');
  if (timeUnit !== undefined && !Object.hasOwn(TIME_UNITS, timeUnit))
    throw new InputError('--time-unit must be s, ms, us or ns');
  const named = { time, prompt, output, timeUnit: timeUnit as TimeUnit | undefined };
  const columns: ColumnChoice | undefined = Object.values(named).some((each) => each !== undefined)
    ? named
    : undefined;

  const files: Imported[] = [];
  for (const path of positionals) {
    const file = await readFile(await readInput(path), { columns }).catch((error: unknown) => {
      const remedy =
        error instanceof ColumnsError
          ? ' To choose columns, use --time, --time-unit, --prompt and --output. --time= reads lengths alone.'
          : '';
      throw error instanceof InputError
        ? new InputError(`${nameOfInput(path)}: ${error.message}${remedy}`)
        : error;
    });
    files.push(file);
  }
  const inspections = files.map(inspect);
  const [first, second] = files;
  if (files.length === 2 && first.kind === 'scrape' && second.kind === 'scrape') {
    try {
      inspections.push(inspect(changeBetween(first, second)));
    } catch (error) {
      inspections[1].notes.push((error as InputError).message);
    }
  }
  const figures = inspections.map((each) => ({ ...each.figures, notes: each.notes }));
  console.log(
    values.json
      ? JSON.stringify(figures.length > 1 ? figures : figures[0], null, 2)
      : inspections.map(inWords).join('\n\n'),
  );
}
