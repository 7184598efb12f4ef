import { Clients } from './fleet/clients.ts';
import type { Ledger } from './fleet/replica.ts';
import { runFleet } from './fleet/run-fleet.ts';
import type { Scenario } from './scenario.ts';
import { SlotsReplica } from './server/slots.ts';
import { GapHistogram } from './stats/gap-histogram.ts';
import { createRequests } from './traffic/requests.ts';

/** Everything that happened. `stats/` reduces it to figures. */
export interface Run extends Omit<Ledger, 'finish'> {
  scenario: Scenario;
}

export function simulate(scenario: Scenario): Run {
  const requests = createRequests(scenario.traffic, scenario.seed);
  const clients = new Clients(scenario.traffic, requests);
  const ledger: Ledger = {
    requests,
    gaps: new GapHistogram(),
    preemptions: 0,
    finish(request, nowMs) {
      requests.finishMs[request] = nowMs;
      clients.finished(nowMs);
    },
  };
  runFleet(clients, [new SlotsReplica(scenario.server, ledger)]);
  return { scenario, requests, gaps: ledger.gaps, preemptions: ledger.preemptions };
}
