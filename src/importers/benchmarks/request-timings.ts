// LLMServingSim's log of a vLLM run. Its `arrival_time` is on another clock, so it gives only the rate.
import { extent, min } from 'd3-array';
import * as v from 'valibot';
import type { TraceRow } from '#engine/traffic/schema.ts';
import { expectShape, type JsonObject } from '../json.ts';
import { type Benchmark, figuresOf, lengthsOf, runOf } from './benchmark.ts';

const tokens = v.pipe(v.number(), v.integer(), v.minValue(1));
const log = v.array(
  v.object({
    input_toks: tokens,
    arrival_time: v.optional(v.number()),
    output_toks: tokens,
    queued_ts: v.number(),
    scheduled_ts: v.number(),
    first_token_ts: v.number(),
    last_token_ts: v.number(),
  }),
);

export function readRequestTimings(records: JsonObject[]): Benchmark {
  const requests = expectShape(log, records, 'a log of request timings');
  const firstSeconds = min(requests, (each) => each.queued_ts)!;
  const [from, to] = extent(requests, (each) => each.arrival_time);
  const until = (moment: 'scheduled_ts' | 'first_token_ts' | 'last_token_ts') =>
    figuresOf(requests.map((each) => 1000 * (each[moment] - each.queued_ts)));
  const run = runOf({
    completed: requests.length,
    offeredRate: from !== undefined && to > from ? requests.length / (to - from) : null,
    arrivals: 'trace',
    ...lengthsOf(
      requests.map((each) => each.input_toks),
      requests.map((each) => each.output_toks),
    ),
    queueMs: until('scheduled_ts'),
    ttftMs: until('first_token_ts'),
    e2eMs: until('last_token_ts'),
    tpotMs: figuresOf(
      requests
        .filter((each) => each.output_toks > 1)
        .map((each) => (1000 * (each.last_token_ts - each.first_token_ts)) / (each.output_toks - 1)),
    ),
  });
  return {
    kind: 'benchmark',
    tool: 'vLLM request timings',
    runs: [run],
    notes: ['Times run from entering the server’s queue. The log has no single gaps.'],
    rows: requests
      .map((each): TraceRow => [
        Math.round(1e6 * (each.queued_ts - firstSeconds)) / 1000,
        each.input_toks,
        each.output_toks,
      ])
      .sort((a, b) => a[0] - b[0]),
  };
}
