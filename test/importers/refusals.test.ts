import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseScenario } from '#engine/scenario.ts';
import { InputError } from '#text/input-error.ts';
import { input, inspected, lines, read } from '../support/reading.ts';

const zipOf = (entry) => Buffer.concat([Buffer.from('PK\x03\x04'), Buffer.alloc(26), Buffer.from(entry)]);
const SCENARIO = {
  traffic: { kind: 'open', preset: 'chat', rate: 1, seconds: 9 },
  server: { kind: 'slots', slots: 2 },
};
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

test.each([
  ['gzip', gzipSync('a,b\n1,2'), /gzip.*gunzip/],
  ['zip', zipOf('log.csv'), /zip archive.*Unpack/],
  ['xlsx', zipOf('[Content_Types].xml'), /Excel workbook.*CSV/],
  ['Parquet', Buffer.from('PAR1\x15\x04'), /Parquet.*CSV/],
  ['UTF-16 JSON', Buffer.from('\ufeff{"a": 1}', 'utf16le'), /UTF-16.*Save it as UTF-8/],
  ['llmperf', { version: '2023-08-31', timestamp: 1.7e9, results_ttft_s_mean: 0.2 }, /llmperf, which/],
  ['llmperf’s responses', [1, 2].map(() => ({ ttft_s: 1, number_input_tokens: 5 })), /llmperf, which/],
  ['inference-perf', { load_summary: { count: 3 }, successes: { count: 3 } }, /inference-perf, which/],
  ['OTLP spans', { resourceSpans: [{ scopeSpans: [] }] }, /OpenTelemetry spans, which/],
  [
    'printed spans',
    '{\n "context": {"span_id": "0x1"}\n}\n{\n "context": {"span_id": "0x2"}\n}',
    /OpenTelemetry/,
  ],
  [
    'a vLLM log',
    'INFO 05-13 09:00:00 [loggers.py:111] Engine 000: Running: 4 reqs, Waiting: 0 reqs',
    /vLLM log, which.*\/metrics/,
  ],
  ['prose', 'Dear all,\nthe server, again, is slow.', /not a format that Latency Lab reads/],
  ['other JSON', { temperature: 0.6, top_p: 0.9 }, /not a format that Latency Lab reads/],
  ['a table with no header', '0,100,10\n1,200,20', /no header row/],
  ['a misspelt scenario', { ...SCENARIO, traffic: { kind: 'opne' } }, /traffic.kind must be.*"opne"/],
  ['a scenario with no server', { traffic: SCENARIO.traffic }, /server is missing/],
  ['a bad second scenario', [SCENARIO, { ...SCENARIO, seed: -1 }], /scenario 2, seed must be/],
  ['deep nesting', `{"note": ${nested(10_000)}}`, /more than 100 deep/],
])('%s is refused by name', async (_, content, cause) => {
  await expect(read(content)).rejects.toThrow(cause);
});

test('a deeply nested value from a link is refused like any other', () => {
  expect(() => parseScenario({ ...SCENARIO, note: JSON.parse(nested(10_000)) })).toThrow('note must be text');
});

test('spans that have been flattened to a log are read', async () => {
  const span = (seconds) => ({
    span_id: 'a',
    start_time: (1.7e9 + seconds) * 1e9,
    attributes: { 'gen_ai.usage.input_tokens': 9, 'gen_ai.usage.output_tokens': 3 },
  });
  expect((await inspected(lines(span(0), span(4)))).figures).toMatchObject({ requests: 2, seconds: 4 });
});

test('Python’s Infinity and NaN are forgiven anywhere, and left alone in text', async () => {
  const text = '{"mean_ttft_ms": 5, "limits": [0, Infinity, -Infinity], "note": "a\\": NaN}", "std": NaN}';
  expect((await read(text)).runs[0].ttftMs.mean).toBe(5);
});

test('a damaged file is read or refused, and never shows a broken number', async () => {
  const texts = readdirSync('test/fixtures/inputs').map(input);
  const junk = fc.constantFrom('', '0', '-1', 'null', '""', '[]', '{}', '1e999', '\n', ',');
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...texts), fc.nat(), junk, async (text, place, replacement) => {
      const parts = text.split(/("[^"]*"|[\w.]+)/);
      parts[(2 * place + 1) % (parts.length - 1)] = replacement;
      const shown = await inspected(parts.join('')).catch((error) => {
        if (!(error instanceof InputError)) throw error;
      });
      expect([shown?.title, shown?.table, shown?.words.replace(/"[^"]*"/g, '')].join()).not.toMatch(
        /NaN|undefined|∞/,
      );
    }),
    { numRuns: 1000 },
  );
});
