// Switching the kind of traffic or server, or turning a part off, drops fields. Switching back restores them.
import type { ScenarioInput } from '#engine/scenario.ts';
import { getAt, setAt } from './fields.ts';

const PARTS = ['traffic.sharedPrefix', 'server.speculation', 'fleet.autoscaler'] as const;

/** The last traffic of each loop, the last server on slots and on GPUs, and each part that was turned off. */
export type SetAside = Partial<Record<'open' | 'closed' | 'slots' | 'gpus' | (typeof PARTS)[number], object>>;

const LOAD_FIELDS = ['rate', 'seconds', 'arrivals', 'gapCv', 'rateChanges', 'concurrency', 'requests'];
const familyOf = ({ server }: ScenarioInput) => (server.kind === 'slots' ? 'slots' : 'gpus');

function switchParts(
  before: ScenarioInput,
  after: ScenarioInput,
  aside: SetAside,
): [ScenarioInput, SetAside] {
  const part = PARTS.find((path) => Boolean(getAt(before, path)) !== Boolean(getAt(after, path)));
  if (!part) return [after, aside];
  const left = getAt(before, part);
  if (left) return [after, { ...aside, [part]: left }];
  return [aside[part] ? setAt(after, part, aside[part]) : after, aside];
}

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
  if (familyOf(before) === familyOf(after)) return switchParts(before, after, aside);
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
