import FlatQueue from 'flatqueue';
import type { Scenario } from '../scenario.ts';
import { WaitingLine } from '../server/waiting-line.ts';
import { appendRetry, type Requests, withRoomFor } from '../traffic/requests.ts';
import { OUTCOME, type Outcome } from './outcome.ts';
import { RetryPolicy } from './retry-policy.ts';
import type { ClientSettings } from './schema.ts';

/** Decides when each attempt is sent and when it is given up. */
export class Clients {
  /** One row for each user's request, with the times of the attempt that answered it. */
  readonly requests: Requests;
  /** The same rows as first attempts, followed by retries. */
  readonly attempts: Requests;
  /** Attempts so far, by outcome. */
  readonly attemptCounts = Object.values(OUTCOME).map(() => 0);
  private readonly upstreamMs: number;
  private timeoutMs = Infinity;
  private retryPolicy!: RetryPolicy;
  private readonly retriesDue = new FlatQueue<number>();
  /** For each retry, whose request it is and how many came before it. */
  private readonly retries: { request: number[]; number: number[] } = { request: [], number: [] };
  /** Every attempt has the same timeout, so deadlines come in the order of sending. */
  private readonly watched = new WaitingLine();
  private scheduled: number;
  private sent = 0;

  constructor({ traffic, clients, seed }: Scenario, requests: Requests) {
    this.requests = requests;
    this.attempts = clients.retries > 0 ? withRoomFor(requests, clients.retries * requests.count) : requests;
    this.upstreamMs = traffic.upstreamMs;
    this.configure(clients, seed);
    this.scheduled = Math.min(requests.count, traffic.kind === 'closed' ? traffic.concurrency : Infinity);
  }

  /** In the middle of a run, the timeout may only grow, and retries may not pass what there is room for. */
  configure(settings: ClientSettings, seed: number): void {
    this.timeoutMs = settings.timeoutMs ?? Infinity;
    this.retryPolicy = new RetryPolicy(settings, seed);
  }

  /** Whether an answer could still cause a request to be sent. */
  get awaitOutcomes(): boolean {
    return this.scheduled < this.requests.count;
  }

  private nextFirstMs(): number {
    return this.sent < this.scheduled ? this.requests.arrivalMs[this.sent] : Infinity;
  }

  /** When the next attempt reaches the fleet, or Infinity if none is on its way. */
  nextDeliveryMs(): number {
    const firstMs = this.nextFirstMs();
    return (
      (this.retriesDue.length > 0 ? Math.min(firstMs, this.retriesDue.values[0]) : firstMs) + this.upstreamMs
    );
  }

  deliver(): number {
    const isRetry = this.retriesDue.length > 0 && this.retriesDue.values[0] < this.nextFirstMs();
    const attempt = isRetry ? this.retriesDue.pop()! : this.sent++;
    if (this.timeoutMs < Infinity) this.watched.push(attempt);
    return attempt;
  }

  nextDeadlineMs(): number {
    const { watched, attempts } = this;
    while (watched.length > 0 && attempts.outcome[watched.first] !== OUTCOME.pending) watched.shift();
    return watched.length > 0
      ? attempts.arrivalMs[watched.first] + Math.max(this.timeoutMs, this.upstreamMs)
      : Infinity;
  }

  /** The attempt whose deadline has come. */
  overdue(): number {
    return this.watched.shift();
  }

  settle(attempt: number, outcome: Outcome, nowMs: number): void {
    const { attempts, requests } = this;
    attempts.outcome[attempt] = outcome;
    this.attemptCounts[outcome]++;
    if (attempts !== requests && this.retryOrReport(attempt, outcome, nowMs)) return;
    if (this.awaitOutcomes) requests.arrivalMs[this.scheduled] = attempts.arrivalMs[this.scheduled++] = nowMs;
  }

  private retryOrReport(attempt: number, outcome: Outcome, nowMs: number): boolean {
    const { attempts, requests, retries } = this;
    // A negative index would be looked up as a property name, which is many times slower.
    const retry = attempt - requests.count;
    const request = retry < 0 ? attempt : retries.request[retry];
    const earlierRetries = retry < 0 ? 0 : retries.number[retry];
    // As in OpenAI's client, an error inside a stream is not retried.
    const isWorthRetrying =
      outcome === OUTCOME.refused || outcome === OUTCOME.timedOut || outcome === OUTCOME.dropped;
    const delayMs = isWorthRetrying ? this.retryPolicy.delayMs(earlierRetries, this.sent) : null;
    if (delayMs === null) {
      requests.outcome[request] = attempts.outcome[attempt];
      requests.startMs[request] = attempts.startMs[attempt];
      requests.firstTokenMs[request] = attempts.firstTokenMs[attempt];
      requests.finishMs[request] = attempts.finishMs[attempt];
      requests.wasPreempted[request] = attempts.wasPreempted[attempt];
      return false;
    }
    retries.request.push(request);
    retries.number.push(earlierRetries + 1);
    this.retriesDue.push(appendRetry(attempts, requests, request, nowMs + delayMs), nowMs + delayMs);
    return true;
  }
}
