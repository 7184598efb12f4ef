import type { Scenario } from '#engine/scenario.ts';
import type { Requests } from '#engine/traffic/requests.ts';
import { formatCount, formatNumber } from '#text/format.ts';
import { admittingLonger, countsAbove, type Lever, lever, move } from './lever.ts';

export function fleetLevers({ server, fleet }: Scenario, { prefixes }: Requests): Lever[] {
  const { autoscaler, routing, maxConcurrent, maxPromptTokens, streamFailureShare, faults } = fleet;
  const without = (name: string, kind: (typeof faults)[number]['kind'], action: string, drawback: string) =>
    lever(
      name,
      'repair',
      faults.some((fault) => fault.kind === kind) &&
        move(action, { fleet: { faults: faults.filter((fault) => fault.kind !== kind) } }, drawback),
    );
  const isFleet = server.replicas > 1 || autoscaler !== null;
  return [
    lever(
      'Routing',
      'setting',
      isFleet &&
        routing !== 'least-load' &&
        move('Route to the least loaded replica', { fleet: { routing: 'least-load' } }),
      isFleet &&
        routing !== 'prefix-affinity' &&
        prefixes !== null &&
        move('Route by prefix', { fleet: { routing: 'prefix-affinity' } }),
    ),
    lever(
      'Most in flight',
      'setting',
      ...(maxConcurrent === null ? [] : [1.5, 2, 4, 8, 16, 64]).map((factor) => {
        const limit = Math.ceil(factor * maxConcurrent!);
        return move(`Allow ${formatNumber(limit)} in flight`, { fleet: { maxConcurrent: limit } });
      }),
    ),
    admittingLonger(
      lever(
        'Longest prompt',
        'setting',
        maxPromptTokens !== null &&
          move('Lift the limit on a prompt’s length', { fleet: { maxPromptTokens: null } }),
      ),
    ),
    without('The slow card', 'slow-clocks', 'Cool or replace the slow card', 'A repair.'),
    without('The lost replica', 'lost-replica', 'Stop the replica from failing', 'A repair.'),
    without(
      'The cold cache',
      'cold-cache',
      'Keep the shared prefixes from changing',
      'A change to how prompts are released.',
    ),
    lever(
      'Broken streams',
      'product',
      streamFailureShare > 0 &&
        move(
          'Stop streams from breaking',
          { fleet: { streamFailureShare: 0 } },
          'Find the fault: a proxy’s timeout, say.',
        ),
    ),
    lever(
      'More replicas',
      'hardware',
      ...countsAbove(autoscaler?.minReplicas ?? server.replicas).map((replicas) =>
        autoscaler
          ? move(
              `Keep at least ${formatCount(replicas, 'replica')} running${replicas > autoscaler.maxReplicas ? `, raising the autoscaler’s ceiling from ${autoscaler.maxReplicas}` : ''}`,
              {
                server: { replicas: Math.max(replicas, server.replicas) },
                fleet: {
                  autoscaler: {
                    ...autoscaler,
                    minReplicas: replicas,
                    maxReplicas: Math.max(replicas, autoscaler.maxReplicas),
                  },
                },
              },
            )
          : move(`Run ${formatCount(replicas, 'replica')}`, { server: { replicas } }),
      ),
    ),
  ];
}
