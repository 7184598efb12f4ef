import { describe, expect, test } from 'vitest';
import { input, inspected, lines } from '../support/reading.ts';

const runsIn = async (content) => (await inspected(content)).figures.runs;
const table = (...rows) =>
  ['==== Serving Benchmark Result ====', ...rows, 'Mean TTFT (ms): 30', '=========='].join('\n');

describe('vllm bench serve and SGLang', () => {
  test('failures are what was asked less what completed', async () => {
    const { figures, words } = await inspected(input('06-failures-only-as-a-difference.json'));
    expect(figures.runs[0].failed).toBe(10);
    expect(words).toContain('10 requests failed');
    const printed = `Namespace(backend='vllm', num_prompts=250, seed=0)\n${table('Successful requests: 240')}`;
    expect(await runsIn(printed)).toMatchObject([{ failed: 10 }]);
  });

  test('a load printed above the banner belongs to the table below it', async () => {
    const runs = await runsIn(input('07a-load-printed-above-banner.txt'));
    expect(runs.map((run) => run.concurrency)).toEqual([1, 8, 64]);
  });

  test.each([
    [table('Successful requests: 200', 'Failed requests: 0'), 200, 'closed'],
    [
      `Traffic request rate: inf\nMaximum request concurrency: None\n${table('Successful requests: 200')}`,
      200,
      'closed',
    ],
    [
      table('Successful requests: 200', 'Failed requests: 0', 'Request rate configured (RPS): 5.00'),
      null,
      'open',
    ],
    [
      table('Traffic request rate: trace', 'Max request concurrency: not set', 'Successful requests: 200'),
      null,
      'open',
    ],
    [{ request_rate: 'trace', completed: 200, mean_ttft_ms: 30 }, null, 'open'],
    [{ request_rate: 'n/a', completed: 200, mean_ttft_ms: 30 }, null, null],
    // An old table copied without the lines above it could be either.
    [table('Successful requests: 200'), null, null],
  ])('load %# is told apart', async (content, concurrency, loop) => {
    const { figures, words } = await inspected(content);
    expect(figures.runs).toMatchObject([{ concurrency, loop }]);
    expect(words.includes('closed loop')).toBe(loop !== 'open');
  });

  test.each([
    [256, 'open'],
    [10, 'closed'],
  ])('5 a second for 2 s each under a cap of %i is %s', async (max_concurrency, loop) => {
    const result = { request_rate: 5, max_concurrency, mean_ttft_ms: 30, mean_e2el_ms: 2000 };
    expect(await runsIn(result)).toMatchObject([{ loop }]);
  });
});

describe('AIPerf and GenAI-Perf', () => {
  const summary = JSON.parse(input('07b-aiperf-phases.json'));
  const warmUp = { name: 'first', kind: 'warmup', type: 'concurrency', concurrency: 2 };
  test.each([
    [summary.input_config, { offeredRate: 1, arrivals: 'poisson', loop: 'open' }],
    [
      { phases: [warmUp, { kind: 'profiling', type: 'concurrency', concurrency: 8 }] },
      { concurrency: 8, loop: 'closed' },
    ],
    [{ phases: [{ rate: 1 }, { rate: 9 }] }, { offeredRate: null, loop: null }],
    [{ loadgen: { request_rate: 3, request_rate_mode: 'constant' } }, { offeredRate: 3, arrivals: 'even' }],
    [{ perf_analyzer: { stimulus: { concurrency: 4 } } }, { concurrency: 4 }],
  ])('the load is read from %j', async (input_config, load) => {
    expect(await runsIn({ ...summary, input_config })).toMatchObject([load]);
  });

  test('warm-up records are left out', async () => {
    const record = (benchmark_phase, value) => ({
      metadata: { benchmark_phase },
      metrics: { ttft: { value, unit: 'ms' } },
    });
    const { figures, words } = await inspected(lines(record('warmup', 9000), record('profiling', 50)));
    expect(figures.runs).toMatchObject([{ completed: 1, failed: 0, ttftMs: { max: 50 } }]);
    expect(words).toContain('1 warm-up request');
  });

  const boxed = input('09b-boxed-console-table.txt');
  test('a printed box is read, with wrapped labels, and two boxes are two runs', async () => {
    const wrapped = boxed
      .replace(/ Token \(ms\)(.*)/, '$1\n│ Token (ms) │ │ │ │ │')
      .replace('2,400', '2,450');
    const runs = await runsIn(boxed + wrapped);
    expect(runs.map((run) => [run.ttftMs.p99, run.e2eMs.mean])).toEqual([
      [2400, 3200],
      [2450, 3200],
    ]);
  });

  test('a terminal’s colours change nothing', async () => {
    expect(await runsIn(boxed.replace(/[\w,.]+/g, '\x1b[1;32m$&\x1b[0m'))).toEqual(await runsIn(boxed));
  });

  test('a box that the terminal cut short is refused', async () => {
    await expect(runsIn(boxed.replace('2,400.00', '2,4…'))).rejects.toThrow('cut this table short');
  });
});

test('GuideLLM’s 2025 layout is read, and unfinished requests are mentioned', async () => {
  const text = input('09a-guidellm-2025-layout.json');
  expect(await runsIn(text)).toMatchObject([
    { completed: 46, concurrency: 1, ttftMs: { mean: 16.8, p50: 16.8 } },
  ]);
  const { words } = await inspected(text.replace('"errored": 0', '"errored": 0, "incomplete": 7'));
  expect(words).toMatch(/weights each request by its tokens.*7 requests unfinished/);
});
