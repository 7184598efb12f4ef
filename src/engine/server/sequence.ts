import type { FreedBlocks, SharedPrefix } from './kv-pool.ts';

/** A request as the scheduler sees it, from the head of the queue until it ends. */
export class Sequence {
  readonly request: number;
  readonly promptTokens: number;
  readonly outputTokens: number;
  generatedTokens = 0;
  /** Tokens whose keys and values are in the cache. */
  computedTokens = 0;
  /** It leaves the batch on reaching this many generated tokens. */
  turnEndsAtTokens = 0;
  lastTokenMs = NaN;

  // Kept by KvPool.
  ownBlocks = 0;
  sharedBlocks = 0;
  prefix: SharedPrefix | null = null;
  prefixBlocks = 0;
  leftBehind: FreedBlocks | null = null;

  // Kept by DecodeBatch.
  joinedStep = -1;
  steps = 0;
  tokensPerStep = 0;
  firstGrowthStep = -1;
  nextDue: Sequence | null = null;

  // Its neighbours in order of admission.
  older: Sequence | null = null;
  newer: Sequence | null = null;

  constructor(request: number, promptTokens: number, outputTokens: number) {
    this.request = request;
    this.promptTokens = promptTokens;
    this.outputTokens = outputTokens;
  }

  /** What must be in the cache before the next token can be made. */
  get knownTokens(): number {
    return this.promptTokens + this.generatedTokens;
  }
}

/** The running sequences, in order of admission. */
export class RunningList {
  newest: Sequence | null = null;
  length = 0;

  push(sequence: Sequence): void {
    sequence.older = this.newest;
    sequence.newer = null;
    if (this.newest) this.newest.newer = sequence;
    this.newest = sequence;
    this.length++;
  }

  find(request: number): Sequence | null {
    let found = this.newest;
    while (found && found.request !== request) found = found.older;
    return found;
  }

  remove(sequence: Sequence): void {
    const { older, newer } = sequence;
    // A dead sequence that still pointed at live ones would keep every later one from being collected.
    sequence.older = sequence.newer = null;
    if (older) older.newer = newer;
    if (newer) newer.older = older;
    else this.newest = older;
    this.length--;
  }
}
