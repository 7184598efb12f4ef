import FlatQueue from 'flatqueue';
import type { Ledger, Replica } from '../fleet/replica.ts';
import { decodeRuleMs, prefillRuleMs } from '../napkin/rules.ts';
import type { SlotsServer } from './schema.ts';
import { WaitingLine } from './waiting-line.ts';

/** First come, first served on N slots that do not slow one another. */
export class SlotsReplica implements Replica {
  private readonly waiting = new WaitingLine();
  private readonly running: FlatQueue<number>;
  private readonly slots: number;
  private readonly paramsB: number;
  private readonly ledger: Ledger;

  constructor({ slots, paramsB }: SlotsServer, ledger: Ledger) {
    this.running = new FlatQueue(Math.min(slots, ledger.requests.count));
    this.slots = slots;
    this.paramsB = paramsB;
    this.ledger = ledger;
  }

  // #region queue
  submit(request: number, nowMs: number): void {
    if (this.running.length < this.slots) this.start(request, nowMs);
    else this.waiting.push(request);
  }

  private release(request: number, nowMs: number): void {
    this.ledger.finish(request, nowMs);
    if (this.waiting.length > 0) this.start(this.waiting.shift(), nowMs);
  }
  // #endregion

  advanceTo(timeMs: number): void {
    while (this.running.length > 0) {
      const finishMs = this.nextOutcomeMs();
      if (finishMs > timeMs) return;
      this.release(this.running.pop()!, finishMs);
    }
  }

  nextOutcomeMs(): number {
    return this.running.length > 0 ? this.running.values[0] : Infinity;
  }

  private start(request: number, nowMs: number): void {
    const { requests, gaps } = this.ledger;
    const outputTokens = requests.outputTokens[request];
    const firstTokenMs = nowMs + prefillRuleMs(this.paramsB, requests.promptTokens[request]);
    const decodeMs = decodeRuleMs(this.paramsB, outputTokens);
    requests.startMs[request] = nowMs;
    requests.firstTokenMs[request] = firstTokenMs;
    if (outputTokens > 1) gaps.add(decodeMs / (outputTokens - 1), outputTokens - 1);
    this.running.push(request, firstTokenMs + decodeMs);
  }
}
