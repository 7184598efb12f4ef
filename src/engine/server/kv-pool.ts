import { FLOAT_ZERO } from '../float-zero.ts';
import { BLOCK_TOKENS } from './deployment.ts';
import type { Sequence } from './sequence.ts';

/** A stretch of the free list. Its contents survive until the blocks are handed out again. */
export interface FreedBlocks {
  blocks: number;
  isWanted: boolean;
  next: FreedBlocks | null;
}

/** The opening blocks that a group of prompts has in common. */
export interface SharedPrefix {
  blocks: number;
  users: number;
  /** Where the blocks lie while nobody uses them. */
  idle: FreedBlocks | null;
}

/**
 * Paged KV memory, by count and not block by block. Blocks are reused in the order they were
 * freed, which is what makes eviction least-recently-used.
 */
export class KvPool {
  /** Idle cached blocks count as free. */
  freeBlocks: number;
  private oldest: FreedBlocks;
  private newest: FreedBlocks;
  private takenSinceSweep = FLOAT_ZERO;
  private readonly prefixes = new Map<number, SharedPrefix>();

  constructor(blocks: number) {
    this.freeBlocks = blocks;
    this.oldest = this.newest = { blocks, isWanted: false, next: null };
  }

  take(blocks: number): void {
    this.freeBlocks -= blocks;
    this.takenSinceSweep += blocks;
  }

  /** Tells the pool that a sequence opens with its group's first `tokens`. */
  assignPrefix(sequence: Sequence, group: number, tokens: number): void {
    if (!this.prefixes.has(group)) this.prefixes.set(group, { blocks: 0, users: 0, idle: null });
    sequence.prefix = this.prefixes.get(group)!;
    // The last prompt token is always computed, since it yields the first output.
    sequence.prefixBlocks = Math.floor(Math.min(tokens, sequence.promptTokens - 1) / BLOCK_TOKENS);
  }

  /** The blocks that a sequence could use without taking any from the free list. */
  blocksInUseFor({ prefix, prefixBlocks }: Sequence): number {
    return prefix && prefix.users > 0 ? Math.min(prefix.blocks, prefixBlocks) : 0;
  }

  /** Gives a starting sequence whatever is still cached: its group's prefix, then its own earlier work. */
  claimCached(sequence: Sequence): void {
    const { prefix, leftBehind, sharedBlocks: sharedBefore } = sequence;
    if (prefix) {
      if (prefix.users++ === 0) prefix.blocks = this.revive(prefix.idle, sequence.prefixBlocks);
      sequence.sharedBlocks = Math.min(prefix.blocks, sequence.prefixBlocks);
    }
    sequence.ownBlocks = sequence.sharedBlocks === sharedBefore ? this.revive(leftBehind, Infinity) : 0;
    sequence.computedTokens = (sequence.sharedBlocks + sequence.ownBlocks) * BLOCK_TOKENS;
  }

  /** Once a prompt is scheduled to its end, the rest of its group can use its prefix. */
  publishPrefix(sequence: Sequence): void {
    const { prefix, prefixBlocks } = sequence;
    if (!prefix || prefix.blocks >= prefixBlocks) return;
    sequence.ownBlocks -= prefixBlocks - prefix.blocks;
    prefix.blocks = sequence.sharedBlocks = prefixBlocks;
  }

  /** Frees a sequence's blocks, last first. `mayReturn` keeps track of those that it could reuse. */
  release(sequence: Sequence, mayReturn: boolean): void {
    const { prefix, ownBlocks, sharedBlocks, computedTokens } = sequence;
    const full = mayReturn
      ? Math.floor(Math.min(ownBlocks, computedTokens / BLOCK_TOKENS - sharedBlocks))
      : 0;
    this.append(ownBlocks - full, false);
    sequence.leftBehind = full > 0 ? this.append(full, true) : null;
    if (prefix && --prefix.users === 0) prefix.idle = this.append(prefix.blocks, true);
  }

  private append(blocks: number, isWanted: boolean): FreedBlocks {
    if (isWanted || this.newest.isWanted) {
      this.sweep();
      this.newest = this.newest.next = { blocks: 0, isWanted, next: null };
    }
    this.newest.blocks += blocks;
    this.freeBlocks += blocks;
    return this.newest;
  }

  private revive(freed: FreedBlocks | null, most: number): number {
    if (!freed) return 0;
    this.sweep();
    const blocks = Math.min(most, Math.floor(freed.blocks));
    freed.blocks -= blocks;
    this.freeBlocks -= blocks;
    return blocks;
  }

  /** Works out which stretches were overwritten by the blocks taken since the last sweep. */
  private sweep(): void {
    for (;;) {
      const lost = Math.min(this.takenSinceSweep, this.oldest.blocks);
      this.oldest.blocks -= lost;
      this.takenSinceSweep -= lost;
      const { blocks, next } = this.oldest;
      if (blocks > 0 || !next) return;
      this.oldest.next = null;
      this.oldest = next;
    }
  }
}
