import { parseArgs } from 'node:util';
import { parseScenario } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';
import { summarize } from '#engine/stats/summary.ts';
import { parseJson } from '#importers/json.ts';
import { readText } from '#importers/read-text.ts';
import { InputError } from '#text/input-error.ts';
import { nameOfInput, readInput } from './read-input.ts';
import { summaryTable } from './summary-table.ts';

export async function simulateCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options: { json: { type: 'boolean' } },
    allowPositionals: true,
  });
  if (positionals.length !== 1)
    throw new InputError('simulate takes one scenario file, or - for standard input');
  const name = nameOfInput(positionals[0]);
  const input = parseJson(await readText(await readInput(positionals[0]), name), name);
  const isList = Array.isArray(input);

  const forEach = <In, Out>(items: In[], work: (item: In) => Out) =>
    items.map((item, index) => {
      try {
        return work(item);
      } catch (error) {
        throw isList && error instanceof InputError
          ? new InputError(`scenario ${index + 1}: ${error.message}`)
          : error;
      }
    });

  // All are checked before any is run, so a mistake in the last is reported at once.
  const scenarios = forEach(isList ? input : [input], parseScenario);
  const summaries = forEach(scenarios, (scenario) => summarize(simulate(scenario)));
  if (values.json) console.log(JSON.stringify(isList ? summaries : summaries[0], null, 2));
  else
    console.log(
      summaries
        .map((summary, i) => (isList ? `Scenario ${i + 1}\n` : '') + summaryTable(summary, scenarios[i]))
        .join('\n\n'),
    );
}
