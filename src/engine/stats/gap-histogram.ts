import { percentileByRank } from './percentile.ts';
import type { Spread } from './spread.ts';

// The top 16 bits of a float32 are its exponent and seven bits of fraction: a ready-made
// logarithmic bucket, never more than 0.8% wide, with no call to Math.log.
const asFloat = new Float32Array(1);
const asBits = new Int32Array(asFloat.buffer);
function logBucket(ms: number): number {
  asFloat[0] = ms;
  return asBits[0] >> 16;
}
const FIRST_BUCKET = logBucket(2 ** -12);
const BUCKETS = logBucket(2 ** 24) - FIRST_BUCKET;

/** Every gap between tokens in a run, in constant space. */
export class GapHistogram {
  private readonly counts = new Float64Array(BUCKETS);
  private readonly sumsMs = new Float64Array(BUCKETS);
  private maxMs = 0;

  add(gapMs: number, count: number): void {
    const bucket = Math.max(0, Math.min(BUCKETS - 1, logBucket(gapMs) - FIRST_BUCKET));
    this.counts[bucket] += count;
    this.sumsMs[bucket] += gapMs * count;
    if (gapMs > this.maxMs) this.maxMs = gapMs;
  }

  /** The occupied buckets, rising. Each stands at the mean of its gaps, so equal gaps come out exact. */
  buckets(): { gapMs: number; count: number }[] {
    const occupied = [];
    for (let bucket = 0; bucket < BUCKETS; bucket++) {
      const count = this.counts[bucket];
      if (count > 0) occupied.push({ gapMs: Math.min(this.maxMs, this.sumsMs[bucket] / count), count });
    }
    return occupied;
  }

  spread(): Spread | null {
    const buckets = this.buckets();
    if (buckets.length === 0) return null;
    const total = buckets.reduce((sum, { count }) => sum + count, 0);
    const totalMs = buckets.reduce((sum, { count, gapMs }) => sum + count * gapMs, 0);
    const gapAt = (rank: number) => {
      let seen = 0;
      return buckets.find(({ count }) => (seen += count) > rank)!.gapMs;
    };
    const [p50, p95, p99] = [50, 95, 99].map((p) => percentileByRank(p, total, gapAt));
    return { mean: totalMs / total, p50, p95, p99, max: this.maxMs };
  }
}
