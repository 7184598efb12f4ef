import FlatQueue from 'flatqueue';
import type { Ledger, Reading, Replica } from '../fleet/replica.ts';
import { decodeRuleMs, prefillRuleMs } from '../napkin/rules.ts';
import { BusyClock } from './busy-clock.ts';
import type { SlotsServer } from './schema.ts';
import { WaitingLine } from './waiting-line.ts';

/** First come, first served on N slots that do not slow one another. */
export class SlotsReplica implements Replica {
  private readonly waiting = new WaitingLine();
  private readonly finishes = new FlatQueue<number>();
  /** Still in `finishes`, which cannot remove from its middle. */
  private readonly cancelled = new Set<number>();
  private readonly busyClock = new BusyClock();
  private readonly server: SlotsServer;
  private readonly ledger: Ledger;
  private busySlots = 0;
  private clockShare = 1;

  constructor(server: SlotsServer, ledger: Ledger) {
    this.server = server;
    this.ledger = ledger;
  }

  get load(): number {
    return this.busySlots + this.waiting.length;
  }

  isTooLong(): boolean {
    return false;
  }

  // #region queue
  submit(request: number, nowMs: number): void {
    if (this.busySlots < this.server.slots) this.start(request, nowMs);
    else this.waiting.push(request);
  }

  private freeSlot(nowMs: number): void {
    this.busySlots--;
    if (this.waiting.length > 0) this.start(this.waiting.shift(), nowMs);
  }
  // #endregion

  cancel(request: number, nowMs: number): number {
    const { firstTokenMs } = this.ledger.requests;
    if (firstTokenMs[request] === 0) {
      this.waiting.remove(request);
      return 0;
    }
    this.cancelled.add(request);
    this.freeSlot(nowMs);
    this.busyClock.set(this.busySlots > 0, nowMs);
    const madeTokens = Math.max(0, Math.ceil((nowMs - firstTokenMs[request]) / this.decodeMs(1)));
    if (madeTokens === 0) firstTokenMs[request] = 0;
    return Math.min(madeTokens, this.ledger.requests.outputTokens[request]);
  }

  advanceTo(timeMs: number): void {
    const { requests, gaps } = this.ledger;
    while (this.finishes.length > 0) {
      const finishMs = this.nextOutcomeMs();
      if (finishMs > timeMs) return;
      const request = this.finishes.pop()!;
      if (this.cancelled.size > 0 && this.cancelled.delete(request)) continue;
      const gapCount = requests.outputTokens[request] - 1;
      if (gapCount > 0) gaps.add((finishMs - requests.firstTokenMs[request]) / gapCount, gapCount);
      this.ledger.finish(request, finishMs);
      this.freeSlot(finishMs);
      if (this.busySlots === 0) this.busyClock.set(false, finishMs);
    }
  }

  nextOutcomeMs(): number {
    return this.finishes.length > 0 ? this.finishes.values[0] : Infinity;
  }

  setClock(share: number): void {
    this.clockShare = share;
  }

  read(nowMs: number): Reading {
    const { busySlots: running, waiting, busyClock } = this;
    return {
      running,
      waiting: waiting.length,
      kvShare: running / this.server.slots,
      busyMs: busyClock.totalMs(nowMs),
      steps: 0,
      computedTokens: 0,
      cachedTokens: 0,
    };
  }

  private decodeMs(tokens: number): number {
    return decodeRuleMs(this.server.paramsB, tokens) / this.clockShare;
  }

  private start(request: number, nowMs: number): void {
    const { requests } = this.ledger;
    const firstTokenMs =
      nowMs + prefillRuleMs(this.server.paramsB, requests.promptTokens[request]) / this.clockShare;
    if (this.busySlots++ === 0) this.busyClock.set(true, nowMs);
    requests.startMs[request] = nowMs;
    requests.firstTokenMs[request] = firstTokenMs;
    this.finishes.push(request, firstTokenMs + this.decodeMs(requests.outputTokens[request]));
  }
}
