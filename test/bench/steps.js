import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { initSync, run_simulation } from '@doublewordai/inference-lab';
import { USUAL_CHOICES } from '#advice/plan/choices.ts';
import { planFor } from '#advice/plan/plan.ts';
import { parseScenario } from '#engine/scenario.ts';
import { report, timeCpu, whole } from './report.js';

const traffic = { kind: 'open', rate: 10, seconds: 100_000, promptTokens: 1500, outputTokens: 200 };
const server = { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'h100', maxSeqs: 256, maxBatchedTokens: 2048 };

function peerRate(requests) {
  const config = JSON.stringify({
    hardware: {
      name: 'H100',
      compute_flops: 989e12,
      memory_bandwidth: 3.35e12,
      memory_capacity: 80e9,
      kv_cache_capacity: 56e9,
      gpu_memory_utilization: 0.92,
      bytes_per_param: 2,
    },
    model: {
      name: '8B',
      num_parameters: 8.03e9,
      num_layers: 32,
      hidden_dim: 4096,
      num_heads: 32,
      num_kv_heads: 8,
      max_seq_len: 8192,
    },
    scheduler: {
      max_num_batched_tokens: 2048,
      max_num_seqs: 256,
      policy: 'fcfs',
      enable_chunked_prefill: true,
      block_size: 16,
    },
    workload: {
      arrival_pattern: 'poisson',
      arrival_rate: 10,
      num_requests: requests,
      seed: 1,
      input_len_dist: { type: 'fixed', value: 1500 },
      output_len_dist: { type: 'fixed', value: 200 },
    },
    simulation: { log_interval: 1e9 },
  });
  const { seconds, result } = timeCpu(() => run_simulation(config));
  const completed = result.metrics.completed_requests;
  report(
    `inference-lab, ${whole(completed)} requests`,
    `${whole(completed / seconds)} requests per CPU second`,
  );
  return completed / seconds;
}

/** The whole `latency-lab simulate` process, start-up and all threads included: the median of three. */
function ours(trafficChanges = {}, serverChanges = {}, rest = {}) {
  const input = JSON.stringify({
    traffic: { ...traffic, ...trafficChanges },
    server: { ...server, ...serverChanges },
    ...rest,
  });
  const runs = [1, 2, 3].map(() => {
    const { stdout, stderr } = spawnSync(
      'node',
      ['--require', './test/bench/report-usage.cjs', 'bin/latency-lab.js', 'simulate', '-', '--json'],
      { input, encoding: 'utf8' },
    );
    const [result, usage] = [JSON.parse(stdout), JSON.parse(stderr)];
    const seconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
    return { ...result, seconds, rate: result.completed / seconds, megabytes: (usage.maxRSS * 1024) / 1e6 };
  });
  return runs.sort((a, b) => a.seconds - b.seconds)[1];
}

console.log('\nSteps: Llama-3.1-8B on an H100, Poisson 10/s, 1,500 tokens in and 200 out');
initSync({
  module: readFileSync(new URL('inference_lab_bg.wasm', import.meta.resolve('@doublewordai/inference-lab'))),
});
const peerRates = [250, 500, 2000, 5000].map(peerRate);
const peerBest = Math.max(...peerRates);

const chat = parseScenario({
  traffic: { kind: 'open', preset: 'chat', rate: 10, seconds: 200 },
  server,
  targets: { ttftMs: 1000, itlMs: 50 },
});
const planned = timeCpu(() => [...planFor(chat, USUAL_CHOICES)]);
const { setUps } = planned.result.at(-1);
const peerRuns = planned.seconds / (2000 / peerRates[2]);
report(
  'a plan, goal 15 peer runs',
  `${peerRuns.toFixed(1)}, in ${planned.seconds.toFixed(2)} s; ${planned.result.length} runs find ${setUps.length} set-ups`,
  peerRuns <= 15 && setUps.length === 10,
);

function compare(label, goal, run, evidence) {
  report(
    `${label}, goal ${goal}×`,
    `${whole(run.rate / peerBest)}×, ${whole(run.rate)} a second; ${evidence(run)}`,
    run.rate / peerBest >= goal,
  );
}
const percent = (share) => `${(100 * share).toFixed(1)}%`;

const reference = ours();
compare(
  'reference',
  100,
  reference,
  (run) => `${whole(run.completed)} requests, p50 ${whole(run.e2eMs.p50)} ms`,
);
report('memory, goal 300 MB', `${whole(reference.megabytes)} MB`, reference.megabytes < 300);
for (const seconds of [1000, 10_000, 100_000, 990_000]) {
  const run = seconds === traffic.seconds ? reference : ours({ seconds });
  report(`${whole(run.completed)} requests`, `${run.seconds.toFixed(2)} CPU s, ${whole(run.megabytes)} MB`);
}

const flatOut = ours({ rate: 100, seconds: 100 });
const capacity = (1000 * flatOut.completed) / flatOut.durationMs;
compare(
  'chat preset',
  30,
  ours({ preset: 'chat', promptTokens: undefined, outputTokens: undefined }),
  (run) => `total p50 ${whole(run.e2eMs.p50)} ms, p99 ${whole(run.e2eMs.p99)} ms`,
);
compare(
  'twice capacity',
  30,
  ours({ rate: 2 * capacity, seconds: 1e6 / (2 * capacity) }),
  (run) =>
    `${(2 * capacity).toFixed(1)}/s offered, ${((1000 * run.completed) / run.durationMs).toFixed(1)}/s served`,
);
compare(
  'small pool',
  30,
  ours({}, { kvTokens: 22_000 }),
  (run) => `${percent(run.preemptedRequests / run.completed)} of requests preempted`,
);
compare(
  '16 prefix groups',
  30,
  ours({ sharedPrefix: { groups: 16, tokens: 1000 } }),
  (run) => `${percent(run.prefixHitShare)} of prompt tokens from cache`,
);
compare(
  '5 drafts at 0.7',
  30,
  ours({}, { speculation: { drafts: 5, acceptance: 0.7 } }),
  (run) => `TPOT ${run.tpotMs.mean.toFixed(1)} ms against ${reference.tpotMs.mean.toFixed(1)}`,
);
compare(
  'tgi',
  30,
  ours({}, { kind: 'tgi' }),
  (run) => `peak KV use ${percent(run.peakKvShare)} against ${percent(reference.peakKvShare)}`,
);

const rushes = Array.from({ length: 20 }, (_, i) => ({ atSeconds: 600 * i + 300, rate: i % 2 ? 40 : 120 }));
const fleet = {
  routing: 'least-load',
  maxConcurrent: 96,
  autoscaler: { signal: 'in-flight', target: 25, minReplicas: 4, maxReplicas: 8 },
};
compare(
  'fleet of eight',
  30,
  ours(
    { rate: 80, seconds: 12_300, rateChanges: rushes },
    { replicas: 8 },
    { fleet, clients: { timeoutMs: 10_000, retries: 2 } },
  ),
  (run) =>
    `${whole(run.attempts - run.requests)} retries, ${((3.6e6 * run.gpuHours) / run.durationMs).toFixed(1)} replicas on average`,
);
