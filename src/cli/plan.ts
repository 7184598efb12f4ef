import { parseArgs } from 'node:util';
import { withChanges } from '#advice/changes.ts';
import { USUAL_CHOICES } from '#advice/plan/choices.ts';
import { finish } from '#advice/search.ts';
import { describeHardware, describeSettings } from '#advice/set-up-words.ts';
import { GPUS } from '#engine/hardware/gpus.ts';
import { KV_BYTES, WEIGHT_BYTES } from '#engine/hardware/precisions.ts';
import { parseScenario, type ScenarioInput } from '#engine/scenario.ts';
import { parseJson } from '#importers/json.ts';
import { readText } from '#importers/read-text.ts';
import { formatDollars, formatPercent } from '#text/format.ts';
import { InputError, quote } from '#text/input-error.ts';
import { reportPlan } from '#views/playground/plan.ts';
import { nameOfInput, readInput } from './read-input.ts';

const MOST_GPUS = 1000;

function keysIn<Table extends object>(table: Table, option: string, list: string | undefined) {
  const keys = list?.split(',').map((key) => key.trim().toLowerCase());
  const unknown = keys?.find((key) => !Object.hasOwn(table, key));
  if (unknown !== undefined)
    throw new InputError(`--${option} takes some of ${Object.keys(table).join(',')}, not ${quote(unknown)}`);
  return keys && ([...new Set(keys)] as (keyof Table)[]);
}

export async function planCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options: {
      json: { type: 'boolean' },
      gpus: { type: 'string' },
      weights: { type: 'string' },
      caches: { type: 'string' },
      'most-gpus': { type: 'string', default: String(USUAL_CHOICES.mostGpus) },
    },
    allowPositionals: true,
  });
  if (positionals.length !== 1) throw new InputError('plan takes one scenario file, or - for standard input');
  const mostGpus = Number(values['most-gpus']);
  if (!(Number.isInteger(mostGpus) && mostGpus >= 1 && mostGpus <= MOST_GPUS))
    throw new InputError(
      `--most-gpus must be a whole number from 1 to ${MOST_GPUS}, not ${quote(values['most-gpus'])}`,
    );
  const choices = {
    ...USUAL_CHOICES,
    gpus: keysIn(GPUS, 'gpus', values.gpus) ?? null,
    weights: keysIn(WEIGHT_BYTES, 'weights', values.weights) ?? USUAL_CHOICES.weights,
    caches: keysIn(KV_BYTES, 'caches', values.caches) ?? USUAL_CHOICES.caches,
    mostGpus,
  };
  const input = parseJson(
    await readText(await readInput(positionals[0])),
    nameOfInput(positionals[0]),
  ) as ScenarioInput;
  if (Array.isArray(input)) throw new InputError('plan takes one scenario, not a list of them');
  parseScenario(input, { mustFit: false });
  const { setUps, conclusion } = finish(reportPlan(input, choices));

  if (values.json) {
    const rows = setUps.map(({ changes, dollarsPerHour, shareOfTarget, errorShare, caveat }) => ({
      dollarsPerHour,
      shareOfTarget,
      errorShare,
      caveat,
      scenario: parseScenario(withChanges(input, changes)),
    }));
    return console.log(JSON.stringify({ conclusion, setUps: rows }, null, 2));
  }
  const lines = setUps.map(
    ({ server, dollarsPerHour, shareOfTarget, errorShare }) =>
      `${formatDollars(dollarsPerHour).padStart(7)}  ${describeHardware(server)}, ${describeSettings(server)}: ${formatPercent(shareOfTarget)} of target, ${errorShare === null ? 'unmeasured' : `±${formatPercent(errorShare)}`}`,
  );
  console.log([conclusion, ...lines, ...new Set(setUps.flatMap(({ caveat }) => caveat ?? []))].join('\n'));
}
