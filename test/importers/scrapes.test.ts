import { expect, test } from 'vitest';
import { changeBetween } from '#importers/scrapes/change.ts';
import { input, inspected, read } from '../support/reading.ts';

test.each([
  [
    '05-sglang-dp-attention.prom',
    { running: 184, waiting: 240, kvShare: 0.97 },
    /overloaded.*cache is full.*4 schedulers/,
  ],
  ['08a-counters-only.prom', { requests: 1735, waiting: null }, /35 preemptions in 1,735 requests/],
  [
    '08b-sums-without-buckets.prom',
    { queueShare: 0.3, queueMs: { mean: 3000, p99: null } },
    /30% of their time/,
  ],
  ['09c-ray-prefix.prom', { running: 4, waiting: 30 }, /overloaded.*does not say how full/],
])('%s gives its figures, and claims nothing that it lacks', async (name, figures, words) => {
  const found = await inspected(input(name));
  expect(found.figures).toMatchObject(figures);
  expect(found.words).toMatch(words);
  expect(found.words).not.toMatch(/no requests yet|time is in inference|cache has room|Nothing is waiting/);
});

test.each([
  ['GPUs of one scheduler', ['tp_rank="0"} 7', 'tp_rank="1"} 7'], 7],
  [
    'two schedulers of two GPUs',
    [0, 1, 2, 3].map((rank) => `dp_rank="${rank >> 1}",tp_rank="${rank}"} 7`),
    14,
  ],
  ['a total and its priorities', ['priority="1"} 3', 'priority=""} 7', 'priority="2"} 4'], 7],
])('SGLang’s queue is counted once for %s', async (_, samples, waiting) => {
  expect(await read(samples.map((each) => `sglang:num_queue_reqs{${each}`).join('\n'))).toMatchObject({
    waiting,
  });
});

const scrapeOf = ({ requests = 10, blocks = 900, model = 'secret', started = 1.7e9, preemptions = 2 }) =>
  read(`process_start_time_seconds ${started}
vllm:cache_config_info{block_size="16",num_gpu_blocks="${blocks}"} 1
vllm:num_preemptions_total ${preemptions}
vllm:request_success_total{model_name="${model}"} ${requests}`);

test('two scrapes of one server give their change, in either order, and keep no name', async () => {
  const pair = [await scrapeOf({ requests: 25, preemptions: 5 }), await scrapeOf({})];
  for (const each of [pair, pair.toReversed()])
    expect(changeBetween(...each)).toMatchObject({ requests: 15, preemptions: 3 });
  expect(JSON.stringify(pair)).not.toContain('secret');
});

test.each([
  [{ blocks: 100 }, 'caches differ'],
  [{ model: 'other' }, 'different models'],
  [{ started: 1.8e9 }, 'started at different times'],
  [{ preemptions: 0 }, 'another falls'],
])('a later scrape with %j is not paired', async (changes, reason) => {
  const pair = [await scrapeOf({}), await scrapeOf({ requests: 25, ...changes })];
  expect(() => changeBetween(...pair)).toThrow(reason);
});

test.each(['ray_vllm_request_success', 'ray_vllm:request_success_total'])(
  '%s counts requests',
  async (name) => {
    expect(await read(`${name}{WorkerId="a"} 4\n${name}{WorkerId="b"} 5`)).toMatchObject({ requests: 9 });
  },
);
