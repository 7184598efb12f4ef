// A price belongs to its GPU. Those that the reader has given are kept in one list, for the form, the levers and the plan.
import { withChanges } from '#advice/changes.ts';
import type { Prices } from '#advice/plan/choices.ts';
import type { ScenarioInput } from '#engine/scenario.ts';

const cardOf = ({ server }: ScenarioInput) =>
  server.kind !== 'slots' && typeof server.gpu === 'string'
    ? { gpu: server.gpu, price: server.dollarsPerGpuHour ?? undefined }
    : null;

export function withKnownPrice(scenario: ScenarioInput, prices: Prices): ScenarioInput {
  const card = cardOf(scenario);
  if (!card || card.price !== undefined || prices[card.gpu] === undefined) return scenario;
  return withChanges(scenario, { server: { dollarsPerGpuHour: prices[card.gpu] } });
}

/** `after` with a new GPU's known price, and the prices known once `before` has become it. */
export function carryPrices(
  before: ScenarioInput,
  after: ScenarioInput,
  prices: Prices,
): [ScenarioInput, Prices] {
  const [from, to] = [cardOf(before), cardOf(after)];
  if (from?.gpu === to?.gpu)
    return [after, to && to.price !== from!.price ? { ...prices, [to.gpu]: to.price } : prices];
  // A price that came with a link or an Undo is remembered only if none was typed.
  const isNews = from?.price !== undefined && prices[from.gpu] === undefined;
  return [withKnownPrice(after, prices), isNews ? { ...prices, [from.gpu]: from.price } : prices];
}
