import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { calibrate } from '#advice/calibrate.ts';
import { USUAL_CHOICES } from '#advice/plan/choices.ts';
import { settle } from '#views/index.ts';
import { open } from '#views/open-file.ts';
import { withTrace } from '#views/playground/apply-file.ts';
import { fileOf, lines } from '../support/reading.ts';
import { expectNear } from '../support/runs.ts';

const server = { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'h100' };

test('an agent’s log is planned with its cached prefixes, and so needs one GPU where cold prompts need several', async () => {
  // Eight conversations of 20,000 tokens and more start 5 s apart, and each takes a turn every 2 s.
  const turns = range(8)
    .flatMap((agent) =>
      range(40).map((turn) => {
        const prompt = 20_000 + 200 * turn;
        return [5.1 * agent + 2 * turn, prompt, 20, `agent-${agent}`, turn === 0 ? 0 : prompt - 200];
      }),
    )
    .sort(([a], [b]) => a - b);
  const header = ['arrival_s', 'prompt_tokens', 'output_tokens', 'session_id', 'cached_tokens'];
  async function cheapestWith(columns) {
    const csv = [header, ...turns].map((row) => row.slice(0, columns).join()).join('\n');
    const { trace } = await open(fileOf(csv));
    const lab = withTrace(
      { scenario: { traffic: { kind: 'open', rate: 1 }, server, targets: { ttftMs: 2000 } } },
      trace,
    );
    const choices = { ...USUAL_CHOICES, gpus: ['h100'], weights: ['bf16'], caches: ['bf16'] };
    return (await settle('plan', { lab, choices })).frame.setUps[0].dollarsPerHour;
  }
  expect(await cheapestWith(5)).toBe(3);
  expect(await cheapestWith(3)).toBeGreaterThanOrEqual(9);
});

test('AIPerf’s records and its table, which state no load, calibrate as a result that states it does', async () => {
  // Four clients each send ten requests, one after another: 50 ms to the first token, then 99 gaps of 10 ms.
  const records = range(40).map((i) => ({
    metadata: { timestamp_ns: Math.floor(i / 4) * 1040e6, credit_phase: 'profiling' },
    metrics: {
      ttft: { value: 50, unit: 'ms' },
      inter_token_latency: { value: 10, unit: 'ms' },
      request_latency: { value: 1040, unit: 'ms' },
      input_sequence_length: { value: 500, unit: 'tokens' },
      output_sequence_length: { value: 100, unit: 'tokens' },
    },
  }));
  const table = `Metric,avg,min,max,p50,p99
Input Sequence Length (tokens),500,500,500,500,500
Output Sequence Length (tokens),100,100,100,100,100
Time to First Token (ms),50,50,50,50,50
Inter Token Latency (ms),10,10,10,10,10
Request Latency (ms),1040,1040,1040,1040,1040

Metric,Value
Request Count,40
Request Throughput (requests/sec),3.85`;
  const stated = {
    max_concurrency: 4,
    completed: 40,
    total_input_tokens: 20_000,
    total_output_tokens: 4000,
    mean_ttft_ms: 50,
    mean_tpot_ms: 10,
  };
  const factorFor = async (content) => calibrate(server, (await open(fileOf(content))).measurements).factor;
  for (const content of [lines(...records), table])
    expectNear(await factorFor(content), await factorFor(stated), 0.05);
});
