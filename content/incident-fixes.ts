import type { SetUp } from './drill-run.ts';

export interface Fix extends SetUp {
  text: string;
  /** Replaces the replicas even though their settings stay the same. */
  restarts?: boolean;
}

/**
 * Each drill offers six of these, in the same words, and one that mends a drill fails in another.
 * None names the cause that it mends.
 */
export const INCIDENT_FIXES = {
  'admit-72': { text: 'Admit up to 72 requests on each replica', fleet: { maxConcurrent: 72 } },
  affinity: { text: 'Send prompts that start alike to one replica', fleet: { routing: 'prefix-affinity' } },
  autoscale: {
    text: 'Autoscale on the length of the queue, up to eight',
    fleet: { autoscaler: { signal: 'waiting', target: 20, maxReplicas: 8 } },
  },
  'big-batch': { text: 'Raise the batch limit to 1,024', server: { maxSeqs: 1024 } },
  'big-chunk': { text: 'Raise the chunk size to 16,384 tokens a step', server: { maxBatchedTokens: 16_384 } },
  cancel: { text: 'Pass disconnects on, and roll the replicas', restarts: true, clients: { cancels: true } },
  'four-replicas': {
    text: 'Keep four replicas up at all times',
    server: { replicas: 4 },
    fleet: { autoscaler: null },
  },
  fp8: { text: 'Store keys and values in fp8', server: { kvCache: 'fp8' } },
  int4: { text: 'Switch to int4 weights', server: { weights: 'int4' } },
  jitter: { text: 'Add jitter to the retries', clients: { backoff: 'jitter' } },
  'least-load': { text: 'Route to the least loaded replica', fleet: { routing: 'least-load' } },
  'more-retries': { text: 'Allow clients five retries, so that more get through', clients: { retries: 5 } },
  restart: { text: 'Restart the replicas on other machines', restarts: true },
  'retry-budget': { text: 'Resend at most a tenth of requests', clients: { retryBudget: 0.1 } },
  'scale-sooner': {
    text: 'Autoscale up to four as soon as two requests are waiting',
    fleet: { autoscaler: { signal: 'waiting', target: 2, maxReplicas: 4 } },
  },
  'six-replicas': { text: 'Go to six replicas', server: { replicas: 6 } },
  'small-chunk': { text: 'Cut the chunk size to 1,024 tokens', server: { maxBatchedTokens: 1024 } },
} satisfies Record<string, Fix>;

export type FixId = keyof typeof INCIDENT_FIXES;
