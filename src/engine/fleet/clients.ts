import type { Requests } from '../traffic/requests.ts';
import type { Traffic } from '../traffic/schema.ts';

/** Decides when each request is sent: by the calendar, or in a closed loop when another ends. */
export class Clients {
  private readonly requests: Requests;
  private readonly upstreamMs: number;
  private scheduled: number;
  private sent = 0;

  constructor(traffic: Traffic, requests: Requests) {
    this.requests = requests;
    this.upstreamMs = traffic.upstreamMs;
    this.scheduled = Math.min(requests.count, traffic.kind === 'closed' ? traffic.concurrency : Infinity);
  }

  /** Whether an outcome could still cause a request to be sent. */
  get awaitOutcomes(): boolean {
    return this.scheduled < this.requests.count;
  }

  /** When the next request reaches the fleet, or Infinity if none is on its way. */
  nextDeliveryMs(): number {
    return this.sent < this.scheduled ? this.requests.arrivalMs[this.sent] + this.upstreamMs : Infinity;
  }

  deliver(): number {
    return this.sent++;
  }

  finished(nowMs: number): void {
    if (this.awaitOutcomes) this.requests.arrivalMs[this.scheduled++] = nowMs;
  }
}
