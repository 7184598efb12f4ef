import { Clients } from './fleet/clients.ts';
import type { Ledger, Replica } from './fleet/replica.ts';
import { runFleet } from './fleet/run-fleet.ts';
import type { Scenario } from './scenario.ts';
import { Scheduler } from './server/scheduler.ts';
import { SlotsReplica } from './server/slots.ts';
import { stepPlanOf } from './server/step-plan.ts';
import { GapHistogram } from './stats/gap-histogram.ts';
import { createRequests } from './traffic/requests.ts';

/** Everything that happened. `stats/` reduces it to figures. */
export interface Run extends Pick<
  Ledger,
  'requests' | 'gaps' | 'preemptions' | 'cachedPromptTokens' | 'peakKvShare'
> {
  scenario: Scenario;
}

function replicaMaker(scenario: Scenario, ledger: Ledger): () => Replica {
  const { server } = scenario;
  if (server.kind === 'slots') return () => new SlotsReplica(server, ledger);
  const plan = stepPlanOf(server, scenario, ledger.requests);
  return () => new Scheduler(plan, ledger);
}

export function simulate(scenario: Scenario, { onStep }: Partial<Pick<Ledger, 'onStep'>> = {}): Run {
  const requests = createRequests(scenario.traffic, scenario.seed);
  const clients = new Clients(scenario.traffic, requests);
  const ledger: Ledger = {
    requests,
    gaps: new GapHistogram(),
    preemptions: 0,
    cachedPromptTokens: 0,
    peakKvShare: 0,
    onStep,
    preempt(request) {
      ledger.preemptions++;
      requests.wasPreempted[request] = 1;
    },
    finish(request, nowMs) {
      requests.finishMs[request] = nowMs;
      clients.finished(nowMs);
    },
  };
  runFleet(clients, Array.from({ length: scenario.server.replicas }, replicaMaker(scenario, ledger)));
  return { scenario, ...ledger };
}
