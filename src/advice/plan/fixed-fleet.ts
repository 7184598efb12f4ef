import type { FleetSettings } from '#engine/fleet/schema.ts';

/**
 * What must go before the number of replicas can be chosen freely: an autoscaler, and faults on a replica
 * that a smaller fleet would lack. Undefined if there is neither.
 */
export function changesToFixFleet({ autoscaler, faults }: FleetSettings) {
  const kept = faults.filter((fault) => !('replica' in fault) || (fault.replica ?? 1) === 1);
  return autoscaler || kept.length < faults.length ? { autoscaler: null, faults: kept } : undefined;
}
