import { simulate } from '#engine/simulate.ts';
import { strainOf, targetsOf } from '#engine/stats/targets.ts';
import { InputError } from '#text/input-error.ts';
import { type Field, FIELDS, type Value } from './fields.ts';
import { type Lab, scenarioIn } from './lab.ts';

export const opening = { lab: null as Lab | null, across: 'traffic.rate', down: 'server.maxBatchedTokens' };

/** Every option of a list, or a spread around a number's present value. */
function valuesOf({ type, options }: Field, now: Value): Value[] {
  if (type === 'flag') return [false, true];
  if (options) return options.map(([option]) => option);
  if (typeof now !== 'number') throw new InputError('Give both fields a value in the form first');
  const spread =
    type === 'whole' && now < 8
      ? [1, 2, 3, 4, 6, 8]
      : [0.125, 0.25, 0.5, 1, 1.5, 2].map((factor) => (now || 1) * factor);
  return [
    ...new Set(spread.map((value) => (type === 'whole' ? Math.round(value) : Number(value.toPrecision(3))))),
  ];
}

/** Each cell is the worst p99 as a share of its target, or why it cannot run. They arrive one by one. */
export async function* frames({ lab, across, down }: typeof opening) {
  if (!lab) return;
  const filled = await scenarioIn(lab);
  if (targetsOf(filled).length === 0) throw new InputError('Set at least one target to sweep against');
  if (across === down) throw new InputError('Choose two different fields');
  const [x, y] = [across, down].map((id) => FIELDS.find((field) => field.id === id)!);
  const [columns, rows] = [x, y].map((field) => valuesOf(field, field.get(filled)));
  const cells: (number | string)[] = [];
  for (const row of rows) {
    for (const column of columns) {
      try {
        cells.push(
          strainOf(simulate(await scenarioIn({ ...lab, scenario: x.set(y.set(lab.scenario, row), column) }))),
        );
      } catch (error) {
        cells.push((error as Error).message);
      }
      yield { columns, rows, cells: [...cells] };
    }
  }
}
