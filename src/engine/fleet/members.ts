import type { Replica } from './replica.ts';

/** A place in the fleet, paid for from `sinceMs` to `untilMs`. */
export interface Member {
  id: number;
  replica: Replica;
  state: 'starting' | 'ready' | 'draining' | 'gone';
  readyAtMs: number;
  sinceMs: number;
  untilMs: number;
  clockShare: number;
  busyMsAtSync: number;
}

/** The replicas, as they start, serve, drain and go. */
export class Members {
  readonly all: Member[] = [];
  /** Those that are not gone. */
  live: Member[] = [];
  ready: Member[] = [];
  nextReadyMs = Infinity;
  makeReplica: () => Replica;

  constructor(makeReplica: () => Replica, count: number) {
    this.makeReplica = makeReplica;
    this.scaleTo(count, 0, 0);
  }

  /** Those that are serving, or will be. */
  get wanted(): Member[] {
    return this.live.filter(({ state }) => state !== 'draining');
  }

  scaleTo(count: number, nowMs: number, coldStartMs: number): void {
    const { wanted } = this;
    for (let added = wanted.length; added < count; added++) {
      const member: Member = {
        id: this.all.length,
        replica: this.makeReplica(),
        state: 'starting',
        readyAtMs: nowMs + coldStartMs,
        sinceMs: nowMs,
        untilMs: Infinity,
        clockShare: 1,
        busyMsAtSync: 0,
      };
      this.all.push(member);
      this.live.push(member);
    }
    // The last to be ready are the first to go.
    for (const member of wanted.sort((a, b) => a.readyAtMs - b.readyAtMs).slice(count))
      member.state = 'draining';
    this.update(nowMs);
  }

  /** Replaces a replica with an empty one, which serves from `readyAtMs`. */
  restart(member: Member, readyAtMs: number): void {
    Object.assign(member, { replica: this.makeReplica(), readyAtMs, busyMsAtSync: 0 });
    member.replica.setClock(member.clockShare);
    if (member.state === 'ready') member.state = 'starting';
  }

  update(nowMs: number): void {
    this.nextReadyMs = Infinity;
    for (const member of this.live) {
      if (member.state === 'starting' && member.readyAtMs <= nowMs) member.state = 'ready';
      if (member.state === 'starting') this.nextReadyMs = Math.min(this.nextReadyMs, member.readyAtMs);
      if (member.state === 'draining' && member.replica.load === 0)
        Object.assign(member, { state: 'gone', untilMs: nowMs });
    }
    this.live = this.live.filter(({ state }) => state !== 'gone');
    this.ready = this.live.filter(({ state }) => state === 'ready');
  }

  advanceTo(timeMs: number): void {
    for (const { replica } of this.live) replica.advanceTo(timeMs);
  }

  nextOutcomeMs(): number {
    let earliestMs = Infinity;
    for (const { replica } of this.live) earliestMs = Math.min(earliestMs, replica.nextOutcomeMs());
    return earliestMs;
  }
}
