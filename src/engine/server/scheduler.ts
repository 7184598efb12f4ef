import type { Ledger, Reading, Replica, Step } from '../fleet/replica.ts';
import { FLOAT_ZERO } from '../float-zero.ts';
import { BusyClock } from './busy-clock.ts';
import { DecodeBatch } from './decode-batch.ts';
import { blocksFor } from './deployment.ts';
import { KvPool } from './kv-pool.ts';
import { RunningList, Sequence } from './sequence.ts';
import type { StepPlan } from './step-plan.ts';
import { StepQueue } from './step-queue.ts';
import type { StepTime, Work } from './step-time.ts';

/** A server that works in steps, each one forward pass under a token budget. */
export class Scheduler implements Replica {
  private readonly plan: StepPlan;
  private readonly ledger: Ledger;
  private readonly pool: KvPool;
  private stepTime: StepTime;

  private readonly queue = new StepQueue((request) => this.sequenceOf(request));
  private readonly running = new RunningList();
  private readonly decoding = new DecodeBatch();
  /** The prompt that the last step's budget cut short. It is always the newest admission. */
  private halfRead: Sequence | null = null;
  private readonly endingPrefill: Sequence[] = [];
  private seats = 0;

  // Only for those who watch.
  private readonly busyClock = new BusyClock();
  private interrupted = 0;
  private prefilledTokens = FLOAT_ZERO;

  private readonly work: Work = { tokens: 0, decodes: 0, prefills: 0, cachedTokens: 0, attentionPairs: 0 };
  private isInStep = false;
  private stepMs = 0;
  /** The end of the step in flight, or else the start of the next. */
  private clockMs = 0;

  constructor(plan: StepPlan, ledger: Ledger) {
    this.plan = plan;
    this.ledger = ledger;
    this.stepTime = plan.stepTime;
    this.pool = new KvPool(plan.poolBlocks);
  }

  isTooLong(request: number): boolean {
    return this.plan.isTooLong(request);
  }

  submit(request: number, nowMs: number): void {
    if (!this.isInStep) this.clockMs = nowMs;
    if (this.load === 0) this.busyClock.set(true, nowMs);
    this.queue.push(request);
  }

  // A step due at exactly `timeMs` is not begun, so that requests arriving then can join it.
  advanceTo(timeMs: number): void {
    if (this.isInStep && this.clockMs <= timeMs) this.endStep();
    while (this.clockMs < timeMs && this.load > 0) {
      if (this.queue.length === 0 && !this.halfRead && !this.ledger.onStep) this.coast(timeMs);
      this.beginStep();
      if (this.clockMs <= timeMs) this.endStep();
    }
  }

  nextOutcomeMs(): number {
    if (!this.isInStep && this.load > 0) this.beginStep();
    return this.isInStep ? this.clockMs : Infinity;
  }

  cancel(request: number, nowMs: number): number {
    const running = this.running.find(request);
    const sequence = running ?? this.queue.remove(request);
    const place = this.endingPrefill.indexOf(sequence);
    if (place >= 0) this.endingPrefill.splice(place, 1);
    if (sequence.generatedTokens > 0 && sequence.joinedStep < 0) this.interrupted--;
    if (running) this.stop(running, false);
    this.busyClock.set(this.load > 0, nowMs);
    return sequence.generatedTokens;
  }

  setClock(share: number): void {
    this.stepTime = this.plan.stepTimeAt(share);
  }

  read(nowMs: number): Reading {
    const { steps, decodes, cacheReads } = this.decoding.totals;
    return {
      running: this.running.length,
      waiting: this.queue.length,
      kvShare: this.kvShare,
      busyMs: this.busyClock.totalMs(nowMs),
      steps,
      computedTokens: decodes * this.plan.tokensPerDecode + this.prefilledTokens,
      cachedTokens: cacheReads,
    };
  }

  get load(): number {
    return this.running.length + this.queue.length;
  }

  private get kvShare(): number {
    return 1 - this.pool.freeBlocks / this.plan.poolBlocks;
  }

  /** A short cut through steps in which the batch only decodes: nobody joins, leaves or is preempted. */
  private coast(untilMs: number): void {
    const { decoding, pool, work, ledger, stepTime } = this;
    if (!decoding.isUneventful) return;
    this.planDecodes();
    const baseMs = stepTime.beforeCacheMs(work);
    let { clockMs } = this;
    while (decoding.isUneventful && decoding.blocksDue <= pool.freeBlocks) {
      const stepMs = baseMs + decoding.cachedTokens * stepTime.cachedTokenMs;
      if (clockMs + stepMs >= untilMs) break;
      clockMs += stepMs;
      pool.take(decoding.blocksDue);
      ledger.gaps.add(stepMs, decoding.size);
      decoding.advance();
    }
    this.clockMs = clockMs;
  }

  private planDecodes(): void {
    const { work, decoding } = this;
    work.decodes = decoding.size;
    work.tokens = decoding.size * this.plan.tokensPerDecode;
    work.cachedTokens = decoding.cachedTokens;
    work.prefills = work.attentionPairs = 0;
  }

  private beginStep(): void {
    const { work, decoding } = this;
    const runningBefore = this.running.length;
    // #region schedule
    while (this.blocksNeeded() > this.pool.freeBlocks) this.preempt(this.running.newest!);
    this.pool.take(decoding.blocksDue);

    this.planDecodes();
    if (this.halfRead) this.prefill(this.halfRead);

    const hasPreempted = this.running.length < runningBefore;
    if (this.queue.length > 0 && (!hasPreempted || this.running.length === 0)) this.admit();
    // #endregion

    this.stepMs = this.stepTime.totalMs(work);
    this.ledger.onStep?.(this.describeStep());
    this.clockMs += this.stepMs;
    this.isInStep = true;
  }

  private describeStep(): Step {
    const { work, clockMs: startMs, stepMs: ms, interrupted } = this;
    return {
      ...work,
      startMs,
      ms,
      queued: this.queue.length,
      interrupted,
      usedBlocks: this.plan.poolBlocks - this.pool.freeBlocks,
    };
  }

  private blocksNeeded(): number {
    const { halfRead, decoding, plan } = this;
    if (!halfRead) return decoding.blocksDue;
    const chunk = this.chunkOf(halfRead, decoding.size * plan.tokensPerDecode);
    return decoding.blocksDue + shortfallBlocks(halfRead, halfRead.computedTokens + chunk);
  }

  private chunkOf(sequence: Sequence, spentTokens: number): number {
    return Math.min(sequence.knownTokens - sequence.computedTokens, this.plan.budgetTokens - spentTokens);
  }

  /** First come, first served: a head that does not fit blocks the rest. */
  private admit(): void {
    const { plan, pool, running } = this;
    const { reservedTokens, turnTokens } = plan.policy;
    this.seats = plan.policy.seats(running.length, this.queue.length, this.seats);
    while (
      this.seats > 0 &&
      this.queue.length > 0 &&
      this.work.tokens < plan.budgetTokens &&
      running.length < plan.mostDecodes
    ) {
      const head = this.queue.head();
      const neededTokens = head.knownTokens + (reservedTokens?.(head) ?? 0);
      if (blocksFor(neededTokens) - pool.blocksInUseFor(head) > pool.freeBlocks) return void (this.seats = 0);

      this.queue.dropHead();
      this.seats--;
      running.push(head);
      pool.claimCached(head);
      if (reservedTokens) this.grow(head, neededTokens);
      head.turnEndsAtTokens = Math.min(head.outputTokens, head.generatedTokens + turnTokens);
      if (Number.isNaN(head.lastTokenMs)) {
        head.lastTokenMs = this.ledger.requests.startMs[head.request] = this.clockMs;
        this.ledger.startedPromptTokens += head.promptTokens;
        this.ledger.cachedPromptTokens += head.computedTokens;
      }
      this.prefill(head);
    }
  }

  private sequenceOf(request: number): Sequence {
    const { promptTokens, outputTokens, prefixes } = this.ledger.requests;
    const sequence = new Sequence(request, promptTokens[request], outputTokens[request]);
    if (prefixes && this.plan.cachesPrefixes && prefixes.tokens[request] > 0) {
      this.pool.assignPrefix(sequence, prefixes.group[request], prefixes.tokens[request]);
    }
    return sequence;
  }

  private prefill(sequence: Sequence): void {
    const { work } = this;
    const chunk = this.chunkOf(sequence, work.tokens);
    work.tokens += chunk;
    work.prefills++;
    this.prefilledTokens += chunk;
    work.cachedTokens += sequence.computedTokens;
    work.attentionPairs += chunk * (sequence.computedTokens + chunk / 2);
    sequence.computedTokens += chunk;
    this.grow(sequence, sequence.computedTokens);

    this.halfRead = sequence.computedTokens < sequence.knownTokens ? sequence : null;
    if (this.halfRead) return;
    this.pool.publishPrefix(sequence);
    this.endingPrefill.push(sequence);
  }

  private grow(sequence: Sequence, tokens: number): void {
    const blocks = shortfallBlocks(sequence, tokens);
    sequence.ownBlocks += blocks;
    this.pool.take(blocks);
  }

  private endStep(): void {
    const { decoding, endingPrefill } = this;
    this.isInStep = false;
    if (decoding.size > 0) this.ledger.gaps.add(this.stepMs, decoding.size);
    decoding.advance();
    for (let done = decoding.nextDone(); done; done = decoding.nextDone()) this.endTurn(done);
    if (endingPrefill.length === 0) return;
    for (const sequence of endingPrefill) this.startDecoding(sequence);
    while (endingPrefill.length > 0) endingPrefill.pop();
  }

  /** The last piece of a prompt yields a token. */
  private startDecoding(sequence: Sequence): void {
    const { ledger, plan, clockMs } = this;
    if (sequence.generatedTokens++ === 0) ledger.requests.firstTokenMs[sequence.request] = clockMs;
    else {
      ledger.gaps.add(clockMs - sequence.lastTokenMs, 1);
      this.interrupted--;
    }
    const tokensLeft = sequence.turnEndsAtTokens - sequence.generatedTokens;
    if (tokensLeft === 0) this.endTurn(sequence);
    else
      this.decoding.add(sequence, plan.stepsFor(sequence.request, tokensLeft), !plan.policy.reservedTokens);
  }

  private endTurn(sequence: Sequence): void {
    const isFinished = sequence.turnEndsAtTokens === sequence.outputTokens;
    this.stop(sequence, !isFinished);
    if (!isFinished) return this.queue.returnToBack(sequence);
    if (this.load === 0) this.busyClock.set(false, this.clockMs);
    this.ledger.finish(sequence.request, this.clockMs);
  }

  private preempt(victim: Sequence): void {
    this.stop(victim, true);
    this.queue.returnToFront(victim);
    this.ledger.preemptions++;
    this.ledger.requests.wasPreempted[victim.request] = 1;
  }

  private stop(sequence: Sequence, willReturn: boolean): void {
    // Use only falls here, so this sees every peak.
    if (this.kvShare > this.ledger.peakKvShare) this.ledger.peakKvShare = this.kvShare;
    if (sequence === this.halfRead) this.halfRead = null;
    else {
      sequence.lastTokenMs = this.clockMs;
      if (willReturn) this.interrupted++;
    }
    const drafted = sequence.joinedStep >= 0 ? this.decoding.remove(sequence, this.isInStep) : 0;
    if (drafted > 0) this.ledger.gaps.add(0, drafted);
    this.running.remove(sequence);
    this.pool.release(sequence, willReturn && this.plan.cachesPrefixes);
  }
}

function shortfallBlocks({ sharedBlocks, ownBlocks }: Sequence, tokens: number): number {
  return Math.max(0, blocksFor(tokens) - sharedBlocks - ownBlocks);
}
