// Seeded random set-ups and targets, and the rule for "meets" written out again from its description.
import { randomLcg } from 'd3-random';
import { parseScenario } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';
import { summarize } from '#engine/stats/summary.ts';
import { InputError } from '#text/input-error.ts';

const [FIRST, COUNT] = [Number(process.env.ADVICE_FROM ?? 1), Number(process.env.ADVICE_CASES ?? 20)];
export const CASE_NUMBERS = Array.from({ length: COUNT }, (_, i) => FIRST + i);

export function diceOf(seed) {
  const random = randomLcg((seed * 0.618_033_988_75) % 1);
  return {
    pick: (options) => options[Math.floor(random() * options.length)],
    chance: (share) => random() < share,
    /** Evenly spread over the orders of magnitude. */
    between: (low, high) => low * (high / low) ** random(),
  };
}

/** Null if it cannot run. */
export function summaryOf(input, run = 0) {
  try {
    return summarize(simulate(parseScenario({ ...input, seed: (input.seed ?? 1) + run })));
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

export const figureOf = (summary, id) =>
  id === 'unansweredShare' ? (summary.requests - summary.completed) / summary.requests : summary[id].p99;

export function limitsOf({ targets, traffic }) {
  const countsTheWait = targets.ttftMs || targets.e2eMs;
  return {
    unansweredShare: 0.01,
    ...targets,
    ...(!countsTheWait && { queueMs: Math.max(10_000, 50 * traffic.seconds) }),
  };
}

export function holdsIn(input, run) {
  const summary = summaryOf(input, run);
  return (
    summary !== null && Object.entries(limitsOf(input)).every(([id, limit]) => figureOf(summary, id) <= limit)
  );
}

export const RUNS = [0, 1, 2, 3, 4];
export const meetsByHand = (input) => RUNS.every((run) => holdsIn(input, run));

function randomServer({ pick }, model) {
  return {
    model,
    gpu: pick(['l40s', 'a100', 'h100', 'h100', 'h200', 'b200']),
    gpuCount: pick([1, 1, 2]),
    replicas: pick([1, 1, 2]),
    weights: pick(['bf16', 'fp8']),
    kvCache: pick(['bf16', 'bf16', 'fp8']),
    maxSeqs: pick([8, 32, 64, 256, 1024]),
    maxBatchedTokens: pick([256, 512, 2048, 2048, 8192]),
  };
}

/** The targets are set near what some other server does, so that many set-ups come close to them. */
export function adviceCase(number) {
  const dice = diceOf(number);
  const { pick, chance, between } = dice;
  const model = pick([
    'llama-3.1-8b',
    'llama-3.1-8b',
    'qwen2.5-7b',
    'qwen2.5-32b',
    'llama-3.1-70b',
    'qwen3-30b-a3b',
    'mixtral-8x7b',
  ]);
  const lognormal = (low, high) => ({
    kind: 'lognormal',
    median: Math.round(between(low, high)),
    sigma: pick([0.2, 0.5, 0.8]),
  });
  const rate = Number(between(1, /70b|32b/.test(model) ? 10 : 30).toFixed(1));
  const common = {
    seed: number,
    traffic: {
      kind: 'open',
      rate,
      seconds: Math.round(400 / rate),
      arrivals: pick(['poisson', 'poisson', 'bursty']),
      ...(chance(0.5)
        ? { preset: pick(['chat', 'chat', 'code', 'summaries']) }
        : { promptTokens: lognormal(200, 4000), outputTokens: lognormal(20, 300) }),
      ...(chance(0.15) && { sharedPrefix: { groups: 8, tokens: 500 } }),
      ...(chance(0.15) && { upstreamMs: 100 }),
    },
    fleet: { routing: pick(['round-robin', 'round-robin', 'least-load']) },
  };
  const kind = pick(['vllm', 'vllm', 'vllm', 'vllm', 'tgi']);
  const runnable = () => {
    for (;;) {
      const input = { ...common, server: { kind, ...randomServer(dice, model) } };
      const summary = summaryOf(input);
      if (summary?.completed > 0) return { input, summary };
    }
  };
  const [own, other] = [runnable(), runnable()];
  const ids = pick([
    ['ttftMs', 'itlMs'],
    ['ttftMs', 'itlMs'],
    ['ttftMs', 'tpotMs'],
    ['e2eMs'],
    ['e2eMs', 'itlMs'],
    ['tpotMs'],
    ['ttftMs'],
  ]);
  const targets = Object.fromEntries(
    ids.map((id) => [id, Math.ceil(other.summary[id].p99 * between(0.5, 1.5))]),
  );
  return { ...own.input, targets };
}
