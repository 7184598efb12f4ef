import type { Clients } from './clients.ts';
import type { Replica } from './replica.ts';

function earliestOutcomeMs(replicas: Replica[]): number {
  let earliestMs = Infinity;
  for (const replica of replicas) earliestMs = Math.min(earliestMs, replica.nextOutcomeMs());
  return earliestMs;
}

/** The one loop: delivers every request to a replica, round robin, and follows each to its end. */
export function runFleet(clients: Clients, replicas: Replica[]): void {
  let nowMs = 0;
  for (;;) {
    const deliveryMs = clients.nextDeliveryMs();
    // Replicas move in lockstep only while someone is waiting to react to them.
    const outcomeMs = clients.awaitOutcomes && deliveryMs > nowMs ? earliestOutcomeMs(replicas) : Infinity;
    nowMs = Math.min(deliveryMs, outcomeMs);

    if (outcomeMs <= deliveryMs) {
      for (const replica of replicas) replica.advanceTo(nowMs);
      if (nowMs === Infinity) return;
    } else {
      const request = clients.deliver();
      const replica = replicas[request % replicas.length];
      replica.advanceTo(nowMs);
      replica.submit(request, nowMs);
    }
  }
}
