// What the course says of other people's software and law, which no simulation can check.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const proseOf = (path) =>
  readFileSync(`content/${path}`, 'utf8')
    .replace(/<\/?Term[^>]*>|\*\*/g, '')
    .replace(/\s+/g, ' ');

test.each([
  ['chapters/overload.mdx', 'each server’s status for a long prompt', /400 from vLLM.{1,20}422 from TGI/],
  ['chapters/overload.mdx', 'which of TGI’s streams hide an error’s type', /OpenAI-style streams[^.]*422/],
  ['chapters/overload.mdx', 'what the autoscaler knows by itself', /only CPU and memory/],
  ['chapters/overload.mdx', 'what brings it other signals', /metrics adapter[^.]*KEDA/],
  ['chapters/reading-metrics.mdx', 'that TGI is archived', /archived in March 2026/],
  ['chapters/reading-metrics.mdx', 'Prometheus’s fourth type', /fourth, the summary/],
  ['chapters/kv-cache.mdx', 'each server’s block size', /vLLM.s hold 16 tokens.*?TGI[^.]*hold one/],
  ['chapters/gpu-signals.mdx', 'both deadlines for a breach', /without delay[^.]*detailed report within 72/],
  ['incidents/half-past-eight.ts', 'how its report differs', /hosted API[^.]*429.*Jitter was part of that/],
])('%s says %s', (path, _, fact) => {
  expect(proseOf(path)).toMatch(fact);
});
