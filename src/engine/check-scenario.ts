import { formatNumber } from '#text/format.ts';
import { InputError } from '#text/input-error.ts';
import { SYNC_MS } from './fleet/autoscaler.ts';
import { MAX_CLOSED_LOOP_REPLICAS, MAX_REPLICA_VISITS, MAX_REQUESTS } from './limits.ts';
import type { Scenario } from './scenario.ts';
import { deploymentOf } from './server/deployment.ts';
import { expectedArrivals } from './traffic/arrivals.ts';
import type { Traffic } from './traffic/schema.ts';

export const expectedRequests = (traffic: Traffic): number =>
  traffic.kind === 'open'
    ? expectedArrivals(traffic)
    : traffic.kind === 'closed'
      ? traffic.requests
      : traffic.requests.length;

function refuseOver(amount: number, limit: number, cause: string, things: string, remedy: string): void {
  if (amount > limit)
    throw new InputError(
      `${cause} makes ${formatNumber(amount)} ${things} and the limit is ${formatNumber(limit)}: ${remedy}`,
    );
}

/** A plan chooses the hardware, so the model need not fit what the scenario names. */
export interface Leniency {
  mustFit?: boolean;
}

/** What no single field can show: fields that disagree, and work past the limits. */
export function checkScenario(
  { traffic, server, fleet, clients }: Scenario,
  { mustFit = true }: Leniency = {},
): void {
  if (mustFit && server.kind !== 'slots') deploymentOf(server);
  fleet.faults.forEach((fault, i) => {
    if ('replica' in fault && fault.replica! > server.replicas) {
      throw new InputError(
        `fleet.faults[${i}].replica is ${fault.replica} and server.replicas is ${server.replicas}: name one that exists`,
      );
    }
    if (traffic.kind === 'closed' && fault.kind !== 'lost-replica' && fault.kind !== 'slow-clocks') {
      throw new InputError(
        `fleet.faults[${i}] changes requests by their time, which a closed loop does not fix: use open or trace traffic`,
      );
    }
  });

  const requests = expectedRequests(traffic);
  const replicas = Math.max(server.replicas, fleet.autoscaler?.maxReplicas ?? 0);
  refuseOver(requests, MAX_REQUESTS, 'traffic.rate × traffic.seconds', 'requests', 'lower either');
  const attempts = requests * (1 + clients.retries);
  refuseOver(attempts, MAX_REQUESTS, 'the traffic with clients.retries', 'possible attempts', 'lower either');
  if (traffic.kind === 'closed')
    refuseOver(replicas, MAX_CLOSED_LOOP_REPLICAS, 'this closed loop', 'replicas', 'use open traffic');
  const syncs = fleet.autoscaler && traffic.kind === 'open' ? (1000 * traffic.seconds) / SYNC_MS : 0;
  const visits = replicas * (10 * syncs + (fleet.routing === 'round-robin' ? 0 : attempts));
  refuseOver(
    visits,
    MAX_REPLICA_VISITS,
    'routing and scaling this fleet',
    'readings of a replica',
    'use fewer replicas or less traffic',
  );
}
