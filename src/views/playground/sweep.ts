import { cross, max } from 'd3-array';
import { showing } from '#advice/search.ts';
import { Trial } from '#advice/trial.ts';
import { missesIn } from '#advice/verdict/misses.ts';
import type { Judgement } from '#engine/stats/meets.ts';
import { targetsOf, worstShareOfLimit } from '#engine/stats/targets.ts';
import { InputError } from '#text/input-error.ts';
import { type Field, FIELDS, type Value } from './fields.ts';
import { inputOf, type Lab, scenarioIn } from './lab.ts';

export const opening = { lab: null as Lab | null, across: 'traffic.rate', down: 'server.maxBatchedTokens' };

/** Every option of a list, or a spread around a number's present value. */
function valuesOf({ label, type, options }: Field, now: Value): Value[] {
  if (type === 'flag') return [false, true];
  if (options) return options.map(([option]) => option);
  if (typeof now !== 'number') throw new InputError(`Give “${label}” a value in the form first`);
  const spread =
    type === 'whole' && now < 8
      ? [1, 2, 3, 4, 6, 8]
      : [0.125, 0.25, 0.5, 1, 1.5, 2].map((factor) => (now || 1) * factor);
  return [
    ...new Set(spread.map((value) => (type === 'whole' ? Math.round(value) : Number(value.toPrecision(3))))),
  ];
}

/** `shareOfLimit` is the worst figure in the worst run. */
type Cell = { judgement: Judgement; shareOfLimit: number; losesRequests: boolean } | { problem: string };

async function trialOf(lab: Lab): Promise<Trial | string> {
  try {
    return new Trial(inputOf(lab, await scenarioIn(lab)));
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** Each cell is judged as the verdict would judge it. They arrive one by one. */
export async function* frames({ lab, across, down }: typeof opening) {
  if (!lab) return;
  const filled = await scenarioIn(lab);
  if (targetsOf(filled).length === 0) throw new InputError('Set at least one target to sweep against');
  if (across === down) throw new InputError('Choose two different fields');
  const [x, y] = [across, down].map((id) => FIELDS.find((field) => field.id === id)!);
  const [columns, rows] = [x, y].map((field) => valuesOf(field, field.get(filled)));
  let frame = { columns, rows, cells: [] as Cell[] };
  for (const [row, column] of cross(rows, columns)) {
    const trial = await trialOf({ ...lab, scenario: x.set(y.set(lab.scenario, row), column) });
    const judged = typeof trial === 'string' ? null : yield* showing(trial.judged(), () => frame);
    const cell: Cell = judged
      ? {
          judgement: judged.judgement,
          shareOfLimit: max(judged.figures, worstShareOfLimit)!,
          losesRequests: missesIn(judged.figures)[0]?.id === 'unansweredShare',
        }
      : { problem: typeof trial === 'string' ? trial : trial.problem! };
    frame = { ...frame, cells: [...frame.cells, cell] };
  }
  yield frame;
}
