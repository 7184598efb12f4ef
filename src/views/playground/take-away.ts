import { MAX_CONCURRENCY } from '#engine/limits.ts';
import { gpuNamed, modelNamed } from '#engine/server/deployment.ts';
import type { Server } from '#engine/server/schema.ts';
import { formatCount, formatNumber } from '#text/format.ts';

export function describeServer(server: Server): string {
  if (server.kind === 'slots')
    return `${server.replicas} × ${formatCount(server.slots, 'slot')}, ${server.paramsB}B`;
  const { replicas, gpuCount, weights, kvCache, maxSeqs, maxBatchedTokens } = server;
  const batch = maxSeqs < MAX_CONCURRENCY ? `, batch ${maxSeqs}` : '';
  return `${modelNamed(server.model).name}, ${formatCount(replicas, 'replica')} of ${gpuCount} × ${gpuNamed(server.gpu).name}, ${weights} with ${kvCache} cache${batch}, chunk ${formatNumber(maxBatchedTokens)}${server.speculation ? `, ${server.speculation.drafts} drafts` : ''}`;
}

const escaped = (text: string) => text.replace(/[\\`*_[\]<>|#&]/g, '\\$&');

export function markdownOf(
  title: string,
  paragraphs: string[],
  [header, ...rows]: string[][],
  link: string | null,
): string {
  const row = (cells: string[]) => `| ${cells.map(escaped).join(' | ')} |`;
  const table = [row(header), row(header.map(() => '---')), ...rows.map(row)].join('\n');
  return `${[`## ${escaped(title)}`, escaped(paragraphs[0]), table, ...paragraphs.slice(1).map(escaped), ...(link ? [`[Open this scenario](${link})`] : [])].join('\n\n')}\n`;
}
