import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cumsum, sum } from 'd3-array';
import * as fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { botOnGpu } from '#content/bot-scenarios.ts';
import { simulate } from '#engine/simulate.ts';
import { summarize } from '#engine/stats/summary.ts';
import { ALERT_SIGNALS, firings, rulesFile } from '#engine/telemetry/alerts.ts';
import { edgesOf } from '#engine/telemetry/edges.ts';
import { metricsText } from '#engine/telemetry/exposition.ts';
import { histogramOf } from '#engine/telemetry/histograms.ts';
import { histogramQuantile, rate } from '#engine/telemetry/promql.ts';
import { record } from '#engine/telemetry/recording.ts';
import { PROMTOOL } from '../support/promtool.ts';
import { expectNear } from '../support/runs.ts';

const SERVERS = ['vllm', 'tgi', 'sglang'];
const recordingOf = (scenario, seconds = 300) =>
  record((observers) => simulate(scenario, observers), seconds);
const busy = recordingOf(botOnGpu({ rate: 14, seconds: 120, preset: 'chat' }, { maxSeqs: 32 }));
const sample = (text, name) => Number(new RegExp(`^${name}(?:\\{.*\\})? (.*)$`, 'm').exec(text)[1]);

test('the last scrape agrees with the run’s own summary', () => {
  const { completed, queueMs, e2eMs, itlMs } = summarize(busy.run);
  const text = metricsText(busy, 'vllm');
  expect([sample(text, 'vllm:request_success_total'), sample(text, 'vllm:generation_tokens_total')]).toEqual([
    completed,
    sum(busy.run.requests.outputTokens),
  ]);
  for (const [name, { mean }] of Object.entries({
    request_queue_time: queueMs,
    e2e_request_latency: e2eMs,
    inter_token_latency: itlMs,
  })) {
    expectNear(
      (1000 * sample(text, `vllm:${name}_seconds_sum`)) / sample(text, `vllm:${name}_seconds_count`),
      mean,
      1e-6,
    );
  }
});

test('TGI’s three timers add up to its fourth, and it has no TTFT', () => {
  const text = metricsText(busy, 'tgi');
  expectNear(
    sum(['validation', 'queue', 'inference'], (part) => sample(text, `tgi_request_${part}_duration_sum`)),
    sample(text, 'tgi_request_duration_sum'),
    1e-9,
  );
  expect(text).not.toContain('first_token');
  expect([edgesOf('tgi', 'queue')[0], edgesOf('tgi', 'queue').at(-1)]).toEqual([
    0.00015000000000000001,
    expect.closeTo(145.61096, 4),
  ]);
});

test('each timer is recorded at its own moment, and a cancelled request only where it got to', () => {
  const slow = recordingOf(
    botOnGpu(
      { rate: 1, seconds: 1, arrivals: 'even', outputTokens: 5000 },
      {},
      { clients: { timeoutMs: 20_000 } },
    ),
    60,
  );
  const counts = (server, signal) => histogramOf(slow, server, signal).counts.at(-1).join('');
  expect([counts('vllm', 'ttft'), counts('vllm', 'queue'), counts('tgi', 'e2e')]).toEqual([
    '01111',
    '00000',
    '00000',
  ]);
  expect(counts('sglang', 'queue')).toBe('11111');
});

test('a quantile stops at the last finite edge, and of nothing is NaN', () => {
  expect([
    histogramQuantile(0.99, [0.3, 30], [24, 24, 24]),
    histogramQuantile(0.5, [1, 30], [0, 1, 10]),
    histogramQuantile(0.5, [1], [0, 0]),
  ]).toEqual([0.297, 30, NaN]);
});

test('a rule fires once its condition has held, and stops when it fails', () => {
  expect(firings({ signal: 'waiting', threshold: 5, forSeconds: 30 }, [9, 9, 0, 9, 9, 9, 9, 0], 15)).toEqual([
    [90, 120],
  ]);
});

describe.skipIf(!PROMTOOL)('against promtool', () => {
  const folder = mkdtempSync(join(tmpdir(), 'promtool-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  function promtool(verb, text) {
    writeFileSync(join(folder, 'file.yml'), text);
    const { status, stdout, stderr } = spawnSync(PROMTOOL, [verb, 'rules', join(folder, 'file.yml')], {
      encoding: 'utf8',
    });
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  }
  /** Asserts each [query, seconds, value] to a millionth. */
  const agrees = (series, cases) =>
    promtool(
      'test',
      JSON.stringify({
        tests: [
          {
            interval: '15s',
            input_series: Object.entries(series).map(([name, values]) => ({
              series: name,
              values: values.join(' '),
            })),
            promql_expr_test: cases.map(([query, seconds, value]) => ({
              expr: `abs(${query} - ${value}) < bool 1e-6`,
              eval_time: `${seconds}s`,
              exp_samples: [{ labels: '{}', value: 1 }],
            })),
          },
        ],
      }),
    );

  test.each(SERVERS)('%s’s rules and metrics parse', (server) => {
    const rules = Object.keys(ALERT_SIGNALS).map((signal) => ({ signal, threshold: 0.5, forSeconds: 120 }));
    expect(promtool('check', rulesFile(rules, server))).toContain(`${server === 'tgi' ? 5 : 6} rules found`);
    const { status, stderr } = spawnSync(PROMTOOL, ['check', 'metrics'], {
      input: metricsText(busy, server),
      encoding: 'utf8',
    });
    // The servers' real names draw lint complaints, which is status 3.
    expect([status, /pars(e|ing) error/.test(stderr)]).toEqual([3, false]);
  });

  test('rate agrees, through resets and at the ends of a series', async () => {
    const samples = await fc.sample(
      fc.array(fc.integer({ min: -6, max: 50 }), { minLength: 12, maxLength: 12 }),
      20,
    );
    // From 0 or from far above it: in between, 2.42 stops at zero by an older rule than today's.
    const counters = samples.map((rises, i) =>
      rises.reduce((values, rise) => [...values, rise < 0 ? -rise : values.at(-1) + rise], [i % 2 ? 0 : 900]),
    );
    // No sample lies on these windows' left edges, which promtool 2.42 includes and Prometheus 3 does not.
    const windows = [
      [37, 60],
      [97, 60],
      [131, 100],
      [190, 45],
      [215, 70],
    ];
    agrees(
      Object.fromEntries(counters.map((values, i) => [`c${i}`, values])),
      counters.flatMap((values, i) =>
        windows.map(([at, width]) => [`rate(c${i}[${width}s])`, at, rate(values, 15, at, width)]),
      ),
    );
  });

  test('histogram_quantile agrees', async () => {
    const edges = edgesOf('vllm', 'ttft');
    const histograms = (
      await fc.sample(fc.array(fc.nat(30), { minLength: edges.length + 1, maxLength: edges.length + 1 }), 15)
    ).map((counts) => [...cumsum(counts)]);
    agrees(
      Object.fromEntries(
        histograms.flatMap((counts, i) =>
          counts.map((count, bucket) => [`h${i}_bucket{le="${edges[bucket] ?? '+Inf'}"}`, [count]]),
        ),
      ),
      histograms.flatMap((counts, i) =>
        [0.01, 0.5, 0.9, 0.99].map((q) => [
          `histogram_quantile(${q}, h${i}_bucket)`,
          0,
          histogramQuantile(q, edges, counts),
        ]),
      ),
    );
  });
});
