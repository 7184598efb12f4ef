import { isSameJson } from '#text/same-json.ts';
import { agendaOf, once } from './fleet/agenda.ts';
import type { Scenario } from './scenario.ts';
import { type Observers, replicaMaker, type Run, simulate } from './simulate.ts';

/** Someone changes the deployment while it runs. Only the server, fleet and clients of `to` are used. */
export interface Change {
  atSeconds: number;
  to: Scenario;
  /** Replaces the replicas even if their settings are the same. */
  restarts?: boolean;
}

/** How long new replicas take to load. The old ones serve until then, and then drain. */
export const ROLLOUT_SECONDS = 120;

const settingsOf = ({ server }: Scenario) => JSON.stringify({ ...server, replicas: 0 });

export function simulateChanges(scenario: Scenario, changes: Change[], observers: Observers = {}): Run {
  const retries = Math.max(scenario.clients.retries, ...changes.map(({ to }) => to.clients.retries));
  const intervene: Observers['intervene'] = ({ clients, gateway, members, ledger, agenda }) => {
    clients.configure(scenario.clients, scenario.seed);

    function apply({ to, restarts }: Change, nowMs: number): void {
      const from = gateway.scenario;
      gateway.scenario = to;
      clients.configure(to.clients, scenario.seed);

      const old = restarts || settingsOf(from) !== settingsOf(to) ? members.wanted : [];
      members.makeReplica = replicaMaker(to, ledger);
      if (old.length > 0 || to.server.replicas !== from.server.replicas)
        members.scaleTo(old.length + to.server.replicas, nowMs, 1000 * ROLLOUT_SECONDS);
      agenda.push(
        once(nowMs + 1000 * ROLLOUT_SECONDS, () => old.forEach((member) => (member.state = 'draining'))),
      );

      if (isSameJson(from.fleet.autoscaler, to.fleet.autoscaler)) return;
      for (const appointment of agenda) if (appointment.isAutoscaler) appointment.atMs = Infinity;
      agenda.push(
        ...agendaOf({ ...to.fleet, faults: [] }, members, gateway).map((each) => ({
          ...each,
          atMs: nowMs + each.atMs,
        })),
      );
    }

    agenda.push(...changes.map((change) => once(1000 * change.atSeconds, (nowMs) => apply(change, nowMs))));
  };
  return simulate({ ...scenario, clients: { ...scenario.clients, retries } }, { ...observers, intervene });
}
