import { type Random, randomStream } from '../random.ts';
import type { Scenario } from '../scenario.ts';
import type { Clients } from './clients.ts';
import type { Member, Members } from './members.ts';
import { OUTCOME } from './outcome.ts';
import { route } from './routing.ts';

/** Stands between clients and replicas: validates, routes, refuses, and passes on what becomes of each attempt. */
export class Gateway {
  /** Output tokens made for attempts that did not end in a whole answer. */
  wastedTokens = 0;
  delivered = 0;
  /** When a client last heard anything, or a replica last finished. */
  lastEventMs = 0;
  scenario: Scenario;
  private readonly clients: Clients;
  private readonly members: Members;
  private readonly random: Random;
  /** One more than the id of the member that holds each attempt, or 0. */
  private readonly holders: Int32Array;
  private readonly doomed = new Set<number>();
  private turn = 0;

  constructor(scenario: Scenario, clients: Clients, members: Members) {
    this.scenario = scenario;
    this.clients = clients;
    this.members = members;
    this.random = randomStream(scenario.seed, 'failures');
    this.holders = new Int32Array(clients.attempts.outcome.length);
  }

  deliver(attempt: number, nowMs: number): void {
    const { clients, members } = this;
    const { routing, maxPromptTokens, maxConcurrent, streamFailureShare } = this.scenario.fleet;
    const { promptTokens, outputTokens, prefixes } = clients.attempts;
    this.delivered++;
    this.noteEvent(nowMs);
    if (maxPromptTokens !== null && promptTokens[attempt] > maxPromptTokens)
      return clients.settle(attempt, OUTCOME.invalid, nowMs);
    if (members.ready.length === 0) return clients.settle(attempt, OUTCOME.dropped, nowMs);

    const group = prefixes && prefixes.tokens[attempt] > 0 ? prefixes.group[attempt] : -1;
    const { id, replica } = route(routing, members.ready, this.turn++, group, nowMs);
    if (replica.isTooLong(attempt)) return clients.settle(attempt, OUTCOME.invalid, nowMs);
    replica.advanceTo(nowMs);
    if (maxConcurrent !== null && replica.load >= maxConcurrent)
      return clients.settle(attempt, OUTCOME.refused, nowMs);

    if (streamFailureShare > 0 && this.random() < streamFailureShare) {
      outputTokens[attempt] = Math.ceil(outputTokens[attempt] * this.random());
      this.doomed.add(attempt);
    }
    this.holders[attempt] = id + 1;
    replica.submit(attempt, nowMs);
  }

  finish(attempt: number, nowMs: number): void {
    const { clients } = this;
    const { finishMs, outcome, outputTokens } = clients.attempts;
    finishMs[attempt] = nowMs;
    this.holders[attempt] = 0;
    this.noteEvent(nowMs);
    const breaks = this.doomed.size > 0 && this.doomed.delete(attempt);
    if (outcome[attempt] === OUTCOME.pending)
      clients.settle(attempt, breaks ? OUTCOME.broken : OUTCOME.completed, nowMs);
    if (outcome[attempt] !== OUTCOME.completed) this.wastedTokens += outputTokens[attempt];
  }

  /** Unless the cancellation reaches it, the server carries on for a client that has left. */
  expire(attempt: number, nowMs: number): void {
    const { replica } = this.members.all[this.holders[attempt] - 1];
    replica.advanceTo(nowMs);
    if (this.clients.attempts.outcome[attempt] !== OUTCOME.pending) return;
    this.noteEvent(nowMs);
    if (this.scenario.clients.cancels) {
      this.wastedTokens += replica.cancel(attempt, nowMs);
      this.holders[attempt] = 0;
    }
    this.clients.settle(attempt, OUTCOME.timedOut, nowMs);
  }

  /** Fails everything that a member holds. */
  lose({ id, replica }: Member, nowMs: number): void {
    const { holders, clients } = this;
    const held = [];
    for (let attempt = holders.indexOf(id + 1); attempt >= 0; attempt = holders.indexOf(id + 1, attempt + 1))
      held.push(attempt);
    for (const attempt of held.sort(
      (a, b) => clients.attempts.arrivalMs[a] - clients.attempts.arrivalMs[b],
    )) {
      const madeTokens = replica.cancel(attempt, nowMs);
      this.wastedTokens += madeTokens;
      holders[attempt] = 0;
      this.noteEvent(nowMs);
      if (clients.attempts.outcome[attempt] === OUTCOME.pending)
        clients.settle(attempt, madeTokens > 0 ? OUTCOME.broken : OUTCOME.dropped, nowMs);
    }
  }

  private noteEvent(nowMs: number): void {
    if (nowMs > this.lastEventMs) this.lastEventMs = nowMs;
  }
}
