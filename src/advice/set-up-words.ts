import { MAX_CONCURRENCY } from '#engine/limits.ts';
import { gpuNamed } from '#engine/server/deployment.ts';
import type { StepServer } from '#engine/server/schema.ts';
import { formatCount, formatNumber } from '#text/format.ts';

export const describeHardware = ({ replicas, gpuCount, gpu }: StepServer): string =>
  `${formatCount(replicas, 'replica')} of ${gpuCount} × ${gpuNamed(gpu).name}`;

export function describeSettings({ weights, kvCache, maxSeqs, maxBatchedTokens }: StepServer): string {
  const batch = maxSeqs < MAX_CONCURRENCY ? `, batch ${formatNumber(maxSeqs)}` : '';
  return `${weights} with ${kvCache} cache${batch}, chunk ${formatNumber(maxBatchedTokens)}`;
}
