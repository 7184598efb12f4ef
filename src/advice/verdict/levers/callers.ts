import { range } from 'd3-array';
import { OUTCOME } from '#engine/fleet/outcome.ts';
import type { Scenario } from '#engine/scenario.ts';
import { percentile } from '#engine/stats/percentile.ts';
import type { Requests } from '#engine/traffic/requests.ts';
import { formatCount, formatMs, formatPercent } from '#text/format.ts';
import { type Lever, lever, move } from './lever.ts';

export function clientLevers({ clients }: Scenario, { outcome }: Requests): Lever[] {
  const { timeoutMs, cancels, retries, retryBudget } = clients;
  const isWorthRetrying = outcome.includes(OUTCOME.refused) || outcome.includes(OUTCOME.dropped);
  return [
    lever(
      'Cancelling',
      'setting',
      timeoutMs !== null &&
        !cancels &&
        move('Cancel work when its client leaves', { clients: { cancels: true } }),
    ),
    lever(
      'Retries',
      'setting',
      retries > 0 &&
        (retryBudget ?? Infinity) > 0.1 &&
        move('Hold retries to a tenth of requests', { clients: { retryBudget: 0.1 } }),
      retries > 0 && move('Stop retrying', { clients: { retries: 0 } }),
      retries === 0 &&
        isWorthRetrying &&
        move('Retry twice, with jitter', { clients: { retries: 2, backoff: 'jitter' } }),
    ),
    lever(
      'Timeout',
      'product',
      ...(timeoutMs === null ? [] : [2, 4, 8]).map((factor) =>
        move(
          `Wait ${formatMs(factor * timeoutMs!)} before giving up`,
          { clients: { timeoutMs: factor * timeoutMs! } },
          'Users wait longer.',
        ),
      ),
    ),
  ];
}

export function trafficLevers({ traffic }: Scenario, { outputTokens }: Requests): Lever[] {
  const caps = [...new Set([100, 99, 95, 90].map((p) => Math.ceil(percentile(outputTokens, p))))];
  const cutShare = (cap: number) =>
    outputTokens.filter((tokens) => tokens > cap).length / outputTokens.length;
  return [
    lever(
      'Time before the server',
      'product',
      ...(traffic.upstreamMs > 0 ? range(3, -1, -1) : []).map((quarters) => {
        const upstreamMs = Math.floor((traffic.upstreamMs * quarters) / 4);
        return move(
          `Cut the time before the server to ${formatMs(upstreamMs)}`,
          { traffic: { upstreamMs } },
          'Work on the network, retrieval or guards.',
        );
      }),
    ),
    lever(
      'max_tokens',
      'product',
      ...caps.map(
        (maxTokens) =>
          maxTokens < traffic.maxTokens &&
          move(
            `Cap answers at ${formatCount(maxTokens, 'token')}`,
            { traffic: { maxTokens } },
            cutShare(maxTokens) > 0
              ? `Cuts ${formatPercent(cutShare(maxTokens), 1)} of answers short.`
              : 'Cuts any longer answer short.',
          ),
      ),
    ),
  ];
}
