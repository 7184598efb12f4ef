import { type Random, randomStream } from '../random.ts';
import type { ClientSettings } from './schema.ts';

/** How many unspent retries a budget may save up. */
const SAVED_RETRIES = 10;
const MOST_DOUBLINGS = 4;

export class RetryPolicy {
  private readonly settings: ClientSettings;
  private readonly random: Random;
  private allowance = 0;
  private countedRequests = 0;

  constructor(settings: ClientSettings, seed: number) {
    this.settings = settings;
    this.random = randomStream(seed, 'retries');
  }

  /** The wait before another try, or null to give up. A budget grows with each first attempt `sent`. */
  delayMs(earlierRetries: number, sent: number): number | null {
    const { retries, retryBudget, backoff, backoffMs } = this.settings;
    if (earlierRetries >= retries) return null;
    if (retryBudget !== null) {
      this.allowance = Math.min(SAVED_RETRIES, this.allowance + retryBudget * (sent - this.countedRequests));
      this.countedRequests = sent;
      if (this.allowance < 1) return null;
      this.allowance--;
    }
    if (backoff === 'immediate') return 0;
    const longestMs = backoffMs * 2 ** Math.min(earlierRetries, MOST_DOUBLINGS);
    return backoff === 'jitter' ? Math.round(longestMs * this.random() * 1000) / 1000 : longestMs;
  }
}
