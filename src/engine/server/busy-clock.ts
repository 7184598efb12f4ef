/** Adds up the time for which a replica has had work. */
export class BusyClock {
  private pastMs = 0;
  private sinceMs = NaN;

  /** Call whenever the replica may have become busy or idle. */
  set(isBusy: boolean, nowMs: number): void {
    if (isBusy !== Number.isNaN(this.sinceMs)) return;
    this.pastMs = this.totalMs(nowMs);
    this.sinceMs = isBusy ? nowMs : NaN;
  }

  totalMs(nowMs: number): number {
    return this.pastMs + (nowMs - this.sinceMs || 0);
  }
}
