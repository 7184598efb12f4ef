import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { botOnGpu } from '#content/bot-scenarios.ts';
import { simulate } from '#engine/simulate.ts';
import { summarize } from '#engine/stats/summary.ts';
import { metricsText } from '#engine/telemetry/exposition.ts';
import { record } from '#engine/telemetry/recording.ts';
import { inspect } from '#importers/inspect.ts';
import { changeBetween } from '#importers/scrapes/change.ts';
import { hasOutsideData, outsideFile } from '../support/outside-data.js';
import { inspected, lines, read } from '../support/reading.ts';
import { expectNear } from '../support/runs.ts';

const near = (value, digits = 2) => expect.closeTo(value, digits);
const tail = (p50, p99, digits) => ({ p50: near(p50, digits), p99: near(p99, digits) });

describe('invented files', () => {
  const stats = (mean) => ({
    successful: { mean, min: 1, max: 9, count: 3, percentiles: { p50: mean, p95: 8, p99: 9 } },
  });
  const guidellm = {
    config: { strategy: { type_: 'constant', rate: 2 } },
    metrics: {
      request_totals: { successful: 3, errored: 0 },
      time_to_first_token_ms: stats(50),
      inter_token_latency_ms: stats(7),
      ...Object.fromEntries(
        ['requests_per_second', 'request_latency', 'prompt_token_count', 'output_token_count'].map((name) => [
          name,
          stats(2),
        ]),
      ),
    },
  };
  const aiperf = {
    metadata: {},
    metrics: { ttft: { value: 5e7, unit: 'ns' }, inter_token_latency: { value: 7, unit: 'ms' } },
  };
  const timed = {
    input_toks: 9,
    output_toks: 11,
    queued_ts: 0,
    scheduled_ts: 0,
    first_token_ts: 0.05,
    last_token_ts: 0.12,
  };

  test.each([
    [
      'vllm bench serve',
      {
        mean_ttft_ms: 50,
        mean_tpot_ms: 7,
        request_rate: 'inf',
        completed: 3,
        generated_texts: ['secret'],
        model_id: 'secret',
      },
    ],
    [
      'SGLang bench_serving',
      '{"mean_ttft_ms": 50, "mean_tpot_ms": 7, "mean_e2e_latency_ms": 90, "request_rate": Infinity}',
    ],
    [
      'vllm bench serve',
      'secret.example\n== Serving Benchmark Result ==\nMean TTFT (ms):   50\nMean TPOT (ms): 7.00\n=====',
    ],
    ['GuideLLM', { benchmarks: [guidellm] }],
    ['AIPerf', lines(aiperf, { metadata: {}, metrics: {}, error: { message: 'secret' } })],
    [
      'AIPerf',
      {
        input_config: {},
        records: { ttft: { unit: 'ms', avg: 50 }, inter_token_latency: { unit: 'ms', avg: 7 } },
      },
    ],
    ['AIPerf', 'Metric;avg\nTime to First Token (ms);50,00\nInter Token Latency (ms);7,00'],
    ['GenAI-Perf', 'Config Name,Avg. Time To First Token (ms),Avg. Inter Token Latency (ms)\nsecret,50,7'],
    ['vLLM request timings', lines(timed, timed)],
  ])('%s is translated, and none of its text is kept', async (tool, content) => {
    const imported = await read(content);
    expect(imported).toMatchObject({
      tool,
      runs: [{ ttftMs: { mean: near(50) }, tpotMs: { mean: near(7) }, itlMs: null }],
    });
    expect(JSON.stringify(imported)).not.toContain('secret');
  });

  test.each(['vllm', 'tgi', 'sglang'])('a simulated %s scrape reads back as its run', async (server) => {
    const recording = record(
      (observers) => simulate(botOnGpu({ rate: 20, seconds: 60 }, { maxSeqs: 32 }), observers),
      300,
    );
    const { queueMs, e2eMs, completed } = summarize(recording.run);
    const [early, late] = await Promise.all(
      [2, 20].map((scrape) => read(metricsText(recording, server, scrape))),
    );
    expect(inspect(late).figures).toMatchObject({
      server,
      requests: completed,
      queueShare: near(queueMs.mean / e2eMs.mean, 3),
    });
    expect(inspect(changeBetween(late, early)).figures.requests).toBe(
      completed - inspect(early).figures.requests,
    );
  });

  test('a JSONL trace keeps its shared prefixes, and other columns can be chosen', async () => {
    const row = (timestamp, hash_ids) => ({ timestamp, input_length: 1500, output_length: 5, hash_ids });
    expect((await read(lines(row(0, [1, 2, 3]), row(40, [1, 2, 4]), row(50, [9])))).rows).toEqual([
      [0, 1500, 5, 0, 1024],
      [40, 1500, 5, 0, 1024],
      [50, 1500, 5],
    ]);
    const odd = 'when,asked,said\n1,10,20\n3,30,40';
    await expect(read(odd)).rejects.toMatchObject({ header: ['when', 'asked', 'said'] });
    expect(
      (await read(odd, { columns: { time: 'When', prompt: 'asked', output: 'said', timeUnit: 's' } })).rows,
    ).toEqual([
      [0, 10, 20],
      [2000, 30, 40],
    ]);
  });

  test('a config gives its size, and an explicit head size wins', async () => {
    const config = {
      num_hidden_layers: 2,
      hidden_size: 1000,
      num_attention_heads: 10,
      num_key_value_heads: 2,
      head_dim: 50,
      intermediate_size: 4000,
      vocab_size: 10_000,
      tie_word_embeddings: true,
    };
    expect((await inspected({ text_config: config })).figures).toMatchObject({
      kvBytesPerToken: 800,
      paramsB: near(0.0364, 2),
    });
  });

  test.each([
    ['{"benchmarks": [{}]}', 'GuideLLM report, but its field "benchmarks.0.config" is missing'],
    ['{"hidden_size": 10}', '"num_hidden_layers" is missing'],
    ['{"a": 1}\n{"a": 2}\n{"a":', 'not valid JSON at line 3'],
    ['# TYPE up gauge\nup 1', 'no series from vLLM'],
    ['tgi_queue_size 1\ntgi_request_duration_bucket{le="0.1', 'Line 2 is not a whole'],
    ['tgi_request_duration_bucket{le="0.1"} 3', 'needs its +Inf bucket'],
    [Buffer.from('a,b\n1,2', 'utf16le'), 'is UTF-16'],
  ])('%j is refused with its cause', async (content, cause) => {
    await expect(read(content)).rejects.toThrow(cause);
  });
});

describe.skipIf(!hasOutsideData)('public files', () => {
  const real = (path) => inspected(readFileSync(outsideFile(`real-files/${path}`)));

  test('every one is read with no option', async () => {
    for (const [folder, kind] of Object.entries({
      traces: 'trace',
      benchmarks: 'benchmark',
      metrics: 'scrape',
      configs: 'model',
    })) {
      for (const name of readdirSync(outsideFile(`real-files/${folder}`)).filter(
        (each) => !each.includes('timeseries'),
      )) {
        const inspection = await real(`${folder}/${name}`);
        expect(inspection.figures.kind, name).toBe(kind);
        expect(JSON.stringify([inspection.title, inspection.table, inspection.notes])).not.toMatch(
          /NaN|undefined|null/,
        );
      }
    }
  });

  const aiperf = {
    completed: 89,
    failed: 11,
    ttftMs: tail(2369.32, 3833.39),
    tpotMs: tail(27.615, 33.732, 1),
    itlMs: tail(22.673, 140.534),
  };
  test.each([
    [
      'traces/mooncake-conversation-first2000.jsonl',
      { requests: 2000, seconds: 669, promptTokens: tail(7965, 98817.37), outputTokens: tail(363, 1059.98) },
    ],
    [
      'traces/mooncake-synthetic-first1000.jsonl',
      { seconds: near(272.653), outputTokens: tail(170.5, 778.04) },
    ],
    [
      'traces/vidur-arxiv-lengths-first3000.csv',
      { requests: 3000, seconds: null, outputTokens: tail(166, 3275.09) },
    ],
    [
      'benchmarks/vllm-bench-detailed-c16.json',
      {
        runs: [
          {
            completed: 64,
            concurrency: 16,
            hasEqualLengths: true,
            ttftMs: tail(20.684, 22.316),
            itlMs: tail(2.188, 2.9),
            tpotMs: { mean: near(2.192) },
          },
        ],
      },
    ],
    [
      'benchmarks/vllm-bench-summary-c8.json',
      { runs: [{ requestsPerSecond: near(54.922), ttftMs: tail(12.054, 16.353) }] },
    ],
    [
      'benchmarks/vllm-bench-console-c16.txt',
      { runs: [{ completed: 64, requestsPerSecond: 100.45, ttftMs: { p99: 22.32 }, itlMs: { p99: 2.9 } }] },
    ],
    [
      'benchmarks/sglang-bench-console-3runs.txt',
      {
        runs: [
          [1, 214.66, 9.63],
          [16, 839.57, 112.38],
          [100, 2632.11, 150.08],
        ].map(([concurrency, ttft, itl]) => ({ concurrency, ttftMs: { p99: ttft }, itlMs: { p99: itl } })),
      },
    ],
    [
      'benchmarks/guidellm-0.6-synchronous.json',
      {
        runs: [
          { completed: 500, ttftMs: tail(187.184, 360.975), tpotMs: { mean: near(6.036) }, itlMs: null },
        ],
      },
    ],
    [
      'benchmarks/guidellm-0.8-mock-server.json',
      { runs: [11.276, 9.42].map((p50) => ({ ttftMs: { p50: near(p50) } })) },
    ],
    ...['.jsonl', '_aiperf.json', '_aiperf.csv'].map((ending) => [
      `benchmarks/aiperf-profile_export${ending}`,
      { runs: [aiperf] },
    ]),
    [
      'benchmarks/genai-perf-analyze.csv',
      {
        runs: [
          { concurrency: 32, ttftMs: { p50: null, p99: 184.43 }, tpotMs: { p99: 30.9 }, itlMs: null },
          {},
          {},
          {},
          {},
        ],
      },
    ],
    [
      'benchmarks/vllm-llama8b-rtx4090-requests.jsonl',
      { runs: [{ offeredRate: near(10.31), ttftMs: tail(60_111, 137_356, -1), tpotMs: tail(30.76, 56) }] },
    ],
    [
      'metrics/tgi-queueing.prom',
      { server: 'tgi', queueShare: near(0.5456, 4), queueMs: tail(2508.9, 8266.6, 0), ttftMs: null },
    ],
    ['metrics/vllm-v0-one-request.prom', { queueShare: null, ttftMs: tail(375, 497.5), itlMs: { count: 6 } }],
    [
      'metrics/vllm-v1-later.prom',
      { queueShare: near(0.000025, 6), queueMs: { p99: near(297) }, itlMs: { count: 2478 } },
    ],
    ['metrics/vllm-v1-idle.prom', { queueShare: null, e2eMs: null }],
    [
      'metrics/sglang-overloaded.prom',
      { waiting: 2826, queueShare: null, ttftMs: { p99: 30_000, mean: near(213_650, -1) } },
    ],
  ])('%s gives its known figures', async (path, figures) => {
    expect((await real(path)).figures).toMatchObject(figures);
  });

  test.each([
    ['metrics/tgi-queueing.prom', '54.6% of their time in the queue'],
    ['metrics/sglang-overloaded.prom', 'TTFT is over 30 s, mean 214 s'],
    ['metrics/vllm-v1-later.prom', 'no queue problem'],
    ['metrics/vllm-v1-idle.prom', 'no requests yet'],
    ['benchmarks/guidellm-0.6-synchronous.json', 'holds 200 request records, and its summary covers 500'],
  ])('%s reads as “%s”', async (path, words) => {
    expect((await real(path)).notes.join(' ').replaceAll('\u00a0', ' ')).toContain(words);
  });

  test('the change between two real scrapes', async () => {
    const pair = await Promise.all(
      ['later', 'earlier'].map((when) =>
        read(readFileSync(outsideFile(`real-files/metrics/vllm-v1-${when}.prom`))),
      ),
    );
    expect(inspect(changeBetween(...pair)).figures).toMatchObject({ requests: 5, ttftMs: tail(30, 39.8) });
  });

  // Sizes are the makers' own, for the text model.
  test.each([
    ['deepseek-r1', 70_272, 671],
    ['gpt-oss-20b', 24_576, 20.9],
    ['llama-2-7b', 524_288, 6.74],
    ['llama-3.1-70b', 327_680, 70.55],
    ['llama-3.1-8b', 131_072, 8.03],
    ['mistral-nemo-12b', 163_840, 12.25],
    ['mixtral-8x7b', 131_072, 46.7],
    ['qwen2.5-7b-instruct', 57_344, 7.62],
    ['qwen3-30b-a3b', 98_304, 30.5],
    ['qwen3-32b', 262_144, 32.8],
    ['qwen3-vl-8b', 147_456, 8.2],
    ['qwen3.5-27b', 65_536, 27],
  ])('%s has %i bytes a token and %d billion parameters', async (name, kvBytesPerToken, paramsB) => {
    const { figures } = await real(`configs/${name}.json`);
    expect(figures.kvBytesPerToken).toBe(kvBytesPerToken);
    expectNear(figures.paramsB, paramsB, 0.01);
  });
});

test('a column of remarks changes nothing in AIPerf’s CSV, and a damaged length is named', async () => {
  const rows = [
    'Metric,avg,min,max',
    'Request Latency (ms),900,800,1000',
    'Input Sequence Length (tokens),50,50,50',
  ];
  expect(await read(rows.map((row) => `${row},remarks`).join('\n'))).toEqual(await read(rows.join('\n')));
  await expect(read(rows.join('\n').replace('50,50,50', '50,#REF!,50'))).rejects.toThrow(/sequence length/);
});

test('JSON under a comment is refused as JSON', async () => {
  await expect(read('// mine\n{"hidden_size": 1}')).rejects.toThrow(/not valid JSON.*comment/);
});
