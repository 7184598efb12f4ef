// Kubernetes' HorizontalPodAutoscaler, with no `behavior` block.
import type { AutoscalerSettings } from './schema.ts';

export const SYNC_MS = 15_000;
const TOLERANCE = 0.1;
const STABILISATION_SYNCS = 300_000 / SYNC_MS;

/** `signals` has one value for each ready replica. The others have no metrics yet. */
function recommend(signals: number[], replicas: number, target: number): number {
  if (signals.length === 0) return replicas;
  const total = signals.reduce((sum, signal) => sum + signal);
  const readyRatio = total / (signals.length * target);
  // Replicas without metrics count as idle on the way up, and as on target on the way down.
  const wanted = total / target + (readyRatio < 1 ? replicas - signals.length : 0);
  const ratio = wanted / replicas;
  return Math.abs(ratio - 1) <= TOLERANCE || ratio > 1 !== readyRatio > 1 ? replicas : Math.ceil(wanted);
}

/** Returns a function to call at each sync, which says how many replicas there should be. */
export function autoscalerOf(
  { target, minReplicas, maxReplicas }: AutoscalerSettings,
  firstReplicas: number,
) {
  const recent = [firstReplicas];
  return (signals: number[], replicas: number): number => {
    const recommended = recommend(signals, replicas, target);
    if (recent.push(recommended) > STABILISATION_SYNCS) recent.shift();
    const desired =
      recommended > replicas
        ? Math.min(recommended, Math.max(2 * replicas, 4))
        : Math.min(replicas, Math.max(...recent));
    return Math.max(minReplicas, Math.min(maxReplicas, desired));
  };
}
