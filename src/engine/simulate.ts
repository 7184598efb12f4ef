import { agendaOf, type Appointment } from './fleet/agenda.ts';
import { Clients } from './fleet/clients.ts';
import { Gateway } from './fleet/gateway.ts';
import { type Member, Members } from './fleet/members.ts';
import type { Ledger, Replica } from './fleet/replica.ts';
import { runFleet } from './fleet/run-fleet.ts';
import { FLOAT_ZERO } from './float-zero.ts';
import type { Scenario } from './scenario.ts';
import { Scheduler } from './server/scheduler.ts';
import { SlotsReplica } from './server/slots.ts';
import { stepPlanOf } from './server/step-plan.ts';
import { GapHistogram } from './stats/gap-histogram.ts';
import { createRequests, type Requests } from './traffic/requests.ts';

/** Everything that happened. `stats/` reduces it to figures. */
export interface Run extends Omit<Ledger, 'onStep' | 'finish'> {
  scenario: Scenario;
  /** `requests` is what users saw. This has a row for every try. */
  attempts: Requests;
  attemptCounts: number[];
  deliveredAttempts: number;
  wastedTokens: number;
  durationMs: number;
  members: Member[];
}

/** Ways to watch a run as it goes. Each costs time only when it is asked for. */
export interface Observers extends Partial<Pick<Ledger, 'onStep'>> {
  scrape?: { everyMs: number; read(soFar: Run, nowMs: number): void };
  /** Called once before the run, to add to its agenda. */
  intervene?(fleet: {
    clients: Clients;
    gateway: Gateway;
    members: Members;
    ledger: Ledger;
    agenda: Appointment[];
  }): void;
}

export function replicaMaker(scenario: Scenario, ledger: Ledger): () => Replica {
  const { server } = scenario;
  if (server.kind === 'slots') return () => new SlotsReplica(server, ledger);
  const plan = stepPlanOf(server, scenario, ledger.requests);
  return () => new Scheduler(plan, ledger);
}

export function simulate(scenario: Scenario, { onStep, scrape, intervene }: Observers = {}): Run {
  const clients = new Clients(scenario, createRequests(scenario));
  const ledger: Ledger = {
    requests: clients.attempts,
    gaps: new GapHistogram(),
    preemptions: 0,
    startedPromptTokens: FLOAT_ZERO,
    cachedPromptTokens: 0,
    peakKvShare: 0,
    onStep,
    finish: (attempt, nowMs) => gateway.finish(attempt, nowMs),
  };
  const members = new Members(replicaMaker(scenario, ledger), scenario.server.replicas);
  const gateway = new Gateway(scenario, clients, members);
  const { requests, attempts, attemptCounts } = clients;
  const soFar = (): Run => ({
    ...ledger,
    scenario,
    requests,
    attempts,
    attemptCounts,
    deliveredAttempts: gateway.delivered,
    wastedTokens: gateway.wastedTokens,
    durationMs: gateway.lastEventMs,
    members: members.all,
  });

  const agenda = agendaOf(scenario.fleet, members, gateway);
  intervene?.({ clients, gateway, members, ledger, agenda });
  if (scrape) agenda.push({ atMs: 0, everyMs: scrape.everyMs, run: (nowMs) => scrape.read(soFar(), nowMs) });
  runFleet(clients, gateway, members, agenda);
  return soFar();
}
