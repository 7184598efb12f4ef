// A price belongs to its GPU. Those that the reader has given are kept in one list, for the form, the levers and the plan.
import type { Prices } from '#advice/plan/choices.ts';
import type { ScenarioInput } from '#engine/scenario.ts';

const cardOf = ({ server }: ScenarioInput) =>
  server.kind !== 'slots' && typeof server.gpu === 'string'
    ? { gpu: server.gpu, price: server.dollarsPerGpuHour ?? undefined }
    : null;

/** `after` with its GPU's known price, and the prices known once `before` has become it. */
export function carryPrices(
  before: ScenarioInput,
  after: ScenarioInput,
  prices: Prices,
): [ScenarioInput, Prices] {
  const [from, to] = [cardOf(before), cardOf(after)];
  if (from?.gpu === to?.gpu)
    return [after, to && to.price !== from!.price ? { ...prices, [to.gpu]: to.price } : prices];
  const known = from?.price === undefined ? prices : { ...prices, [from.gpu]: from.price };
  if (!to || to.price !== undefined || known[to.gpu] === undefined) return [after, known];
  return [
    { ...after, server: { ...after.server, dollarsPerGpuHour: known[to.gpu] } as ScenarioInput['server'] },
    known,
  ];
}
