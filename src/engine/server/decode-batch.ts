import { FLOAT_ZERO } from '../float-zero.ts';
import { BLOCK_TOKENS } from './deployment.ts';
import type { Sequence } from './sequence.ts';

const CALENDAR_STEPS = 1024;

/**
 * The sequences that are decoding, kept as sums, so that a step costs the same at any batch size.
 * A sequence's own counters stand still while it is here, and catch up when it is removed.
 */
export class DecodeBatch {
  size = 0;
  cachedTokens = 0;
  private tokensPerStep = 0;
  private step = 0;
  private decodes = FLOAT_ZERO;
  private cacheReads = FLOAT_ZERO;
  /** Who leaves after which step, as a linked list for each step of the calendar. */
  private readonly calendar = new Array<Sequence | null>(CALENDAR_STEPS).fill(null);
  /** A sequence fills a block every 16 steps, so the demand for new blocks repeats. */
  private readonly growth = new Float64Array(BLOCK_TOKENS);

  get totals() {
    return { steps: this.step, decodes: this.decodes, cacheReads: this.cacheReads };
  }

  /** The new blocks that the coming step needs. */
  get blocksDue(): number {
    return this.growth[this.step & (BLOCK_TOKENS - 1)];
  }

  /** Whether the coming step is sure to end nobody's turn. */
  get isUneventful(): boolean {
    return this.calendar[(this.step + 1) & (CALENDAR_STEPS - 1)] === null;
  }

  /** The sequence will reach the end of its turn in `steps`. With speculation that is fewer than its tokens. */
  add(sequence: Sequence, steps: number, takesBlocks: boolean): void {
    // In sixteenths, which add and subtract exactly.
    const tokensPerStep =
      Math.ceil((16 * (sequence.turnEndsAtTokens - sequence.generatedTokens)) / steps) / 16;
    sequence.joinedStep = this.step;
    sequence.steps = steps;
    sequence.tokensPerStep = tokensPerStep;
    this.size++;
    this.cachedTokens += sequence.computedTokens;
    this.tokensPerStep += tokensPerStep;
    if (takesBlocks) {
      const roomTokens = -sequence.computedTokens & (BLOCK_TOKENS - 1);
      sequence.firstGrowthStep = this.step + Math.floor(roomTokens / tokensPerStep);
      this.growth[sequence.firstGrowthStep & (BLOCK_TOKENS - 1)] += tokensPerStep;
    }
    const day = (this.step + steps) & (CALENDAR_STEPS - 1);
    sequence.nextDue = this.calendar[day];
    this.calendar[day] = sequence;
  }

  advance(): void {
    this.step++;
    this.decodes += this.size;
    this.cacheReads += this.cachedTokens;
    this.cachedTokens += this.tokensPerStep;
  }

  /** A sequence whose turn ended with the last step, newest first. */
  nextDone(): Sequence | null {
    let due = this.calendar[this.step & (CALENDAR_STEPS - 1)];
    while (due && due.joinedStep + due.steps !== this.step) due = due.nextDue;
    return due;
  }

  /** Returns how many of its tokens were accepted drafts, which arrive with no gap before them. */
  remove(sequence: Sequence, isInStep: boolean): number {
    const { joinedStep, steps, tokensPerStep, firstGrowthStep } = sequence;
    const stepsTaken = this.step - joinedStep;
    this.size--;
    this.cachedTokens -= sequence.computedTokens + stepsTaken * tokensPerStep;
    this.tokensPerStep -= tokensPerStep;
    if (firstGrowthStep >= 0) {
      this.growth[firstGrowthStep & (BLOCK_TOKENS - 1)] -= tokensPerStep;
      // A step in flight has already taken its blocks.
      sequence.ownBlocks +=
        ((this.step + Number(isInStep) - firstGrowthStep + BLOCK_TOKENS - 1) >> 4) * tokensPerStep;
    }

    const day = (joinedStep + steps) & (CALENDAR_STEPS - 1);
    let before = this.calendar[day]!;
    if (before === sequence) this.calendar[day] = sequence.nextDue;
    else {
      while (before.nextDue !== sequence) before = before.nextDue!;
      before.nextDue = sequence.nextDue;
    }

    const tokens = Math.floor((stepsTaken * (sequence.turnEndsAtTokens - sequence.generatedTokens)) / steps);
    sequence.generatedTokens += tokens;
    sequence.computedTokens += tokens;
    sequence.joinedStep = -1;
    sequence.nextDue = null;
    return tokens - stepsTaken;
  }
}
