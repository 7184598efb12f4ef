import type { Member } from './members.ts';
import type { FleetSettings } from './schema.ts';

/** A prefix's home is passed over once it holds this many more requests than twice the emptiest replica. */
const AFFINITY_SLACK = 8;

/** Picks from the ready replicas. `turn` counts deliveries, and `group` is -1 for a prompt that shares nothing. */
export function route(
  routing: FleetSettings['routing'],
  ready: Member[],
  turn: number,
  group: number,
  nowMs: number,
): Member {
  let chosen = ready[turn % ready.length];
  if (routing === 'round-robin') return chosen;
  for (const member of ready) member.replica.advanceTo(nowMs);
  for (const member of ready) if (member.replica.load < chosen.replica.load) chosen = member;
  if (routing === 'least-load' || group < 0) return chosen;
  const home = ready[group % ready.length];
  return home.replica.load <= 2 * chosen.replica.load + AFFINITY_SLACK ? home : chosen;
}
