// Switching the kind of traffic or server drops fields that the new kind lacks. Switching back restores them.
import type { ScenarioInput } from '#engine/scenario.ts';

/** The last traffic of each loop, and the last server on slots and on GPUs. */
export type SetAside = Partial<Record<'open' | 'closed' | 'slots' | 'gpus', object>>;

const LOAD_FIELDS = ['rate', 'seconds', 'arrivals', 'gapCv', 'rateChanges', 'concurrency', 'requests'];
const familyOf = ({ server }: ScenarioInput) => (server.kind === 'slots' ? 'slots' : 'gpus');

/** `after` with what was set aside for its kinds, and what is set aside now that `before` has been left. */
export function switchKinds(
  before: ScenarioInput,
  after: ScenarioInput,
  aside: SetAside,
): [ScenarioInput, SetAside] {
  const [from, to] = [before.traffic.kind, after.traffic.kind];
  if (from !== to && from !== 'trace' && to !== 'trace') {
    const load = Object.fromEntries(
      Object.entries(before.traffic).filter(([name]) => LOAD_FIELDS.includes(name)),
    );
    return [
      { ...after, traffic: { ...after.traffic, ...aside[to] } },
      { ...aside, [from]: load },
    ];
  }
  if (familyOf(before) === familyOf(after)) return [after, aside];
  const server = {
    ...after.server,
    ...aside[familyOf(after)],
    kind: after.server.kind,
  } as ScenarioInput['server'];
  return [
    { ...after, server },
    { ...aside, [familyOf(before)]: before.server },
  ];
}
