import { scenarioOf } from '#content/scenario-of.ts';
import type { Step } from '#engine/fleet/replica.ts';
import { simulate } from '#engine/simulate.ts';
import type { TraceRow } from '#engine/traffic/schema.ts';

const STREAMS = 8;
const [FROM_MS, ARRIVES_MS, WINDOW_MS] = [500, 150, 1000];

export const opening = { promptTokens: 2000, chunk: 2048 };

/** One second in the life of a few streams, as a long prompt arrives. */
export function* frames({ promptTokens, chunk }: typeof opening) {
  const requests = [
    ...new Array<TraceRow>(STREAMS).fill([0, 100, 200]),
    [FROM_MS + ARRIVES_MS, promptTokens, 100] as TraceRow,
  ];
  const scenario = scenarioOf({
    traffic: { kind: 'trace', requests },
    server: { kind: 'vllm', model: 'llama-2-13b', gpu: 'a100', maxBatchedTokens: chunk },
  });
  const all: Step[] = [];
  const run = simulate(scenario, { onStep: (step) => all.push(step) });
  const steps = all
    .map(({ startMs, ms, prefills }) => ({ fromMs: startMs - FROM_MS, ms, hasPrefill: prefills > 0 }))
    .filter(({ fromMs, ms }) => fromMs + ms > 0 && fromMs < WINDOW_MS);
  yield {
    scenario,
    steps,
    streams: STREAMS,
    windowMs: WINDOW_MS,
    arrivesMs: ARRIVES_MS,
    firstTokenMs: run.requests.firstTokenMs[STREAMS] - FROM_MS,
  };
}
