import { randomStream } from '../random.ts';
import type { Scenario } from '../scenario.ts';
import { drawArrivalsMs } from './arrivals.ts';
import { drawLengths } from './lengths.ts';
import type { TraceRow, Traffic } from './schema.ts';
import { shiftDemand } from './shifts.ts';

/** What clients ask for, in columns indexed by request number. Requests are in order of arrival. */
export interface Demand {
  /** When the client sent it. A closed loop fills this in as it runs. */
  arrivalMs: Float64Array;
  promptTokens: Int32Array;
  outputTokens: Int32Array;
  /** Prompts in one group open with the same text. Null if none do. */
  prefixes: { group: Int32Array; tokens: Int32Array } | null;
}

/** The demand, and the columns that servers fill in. */
export interface Requests extends Demand {
  count: number;
  /** How many answers `maxTokens` cut short. */
  truncated: number;
  startMs: Float64Array;
  firstTokenMs: Float64Array;
  finishMs: Float64Array;
  wasPreempted: Uint8Array;
  /** One of OUTCOME. The times above are whole only for a request that completed. */
  outcome: Uint8Array;
}

function recordedDemand(rows: TraceRow[]): Demand {
  const inOrder = rows.toSorted((a, b) => a[0] - b[0]);
  const demand = {
    arrivalMs: new Float64Array(rows.length),
    promptTokens: new Int32Array(rows.length),
    outputTokens: new Int32Array(rows.length),
    prefixes: rows.some((row) => row[4])
      ? { group: new Int32Array(rows.length), tokens: new Int32Array(rows.length) }
      : null,
  };
  const groups = new Map<TraceRow[3], number>();
  inOrder.forEach((row, request) => {
    demand.arrivalMs[request] = row[0];
    demand.promptTokens[request] = row[1];
    demand.outputTokens[request] = row[2];
    if (!demand.prefixes || !row[4]) return;
    if (!groups.has(row[3])) groups.set(row[3], groups.size);
    demand.prefixes.group[request] = groups.get(row[3])!;
    demand.prefixes.tokens[request] = row[4];
  });
  return demand;
}

function drawnDemand(traffic: Exclude<Traffic, { kind: 'trace' }>, seed: number): Demand {
  const arrivalMs =
    traffic.kind === 'open'
      ? drawArrivalsMs(traffic, randomStream(seed, 'arrivals'))
      : new Float64Array(traffic.requests);
  const { sharedPrefix } = traffic;
  const random = randomStream(seed, 'prefixes');
  return {
    arrivalMs,
    prefixes: sharedPrefix && {
      group: new Int32Array(arrivalMs.length).map(() => random() * sharedPrefix.groups),
      tokens: new Int32Array(arrivalMs.length).fill(sharedPrefix.tokens),
    },
    promptTokens: drawLengths(traffic.promptTokens, arrivalMs.length, randomStream(seed, 'prompts')),
    outputTokens: drawLengths(traffic.outputTokens, arrivalMs.length, randomStream(seed, 'outputs')),
  };
}

const resultColumns = (rows: number) => ({
  startMs: new Float64Array(rows),
  firstTokenMs: new Float64Array(rows),
  finishMs: new Float64Array(rows),
  wasPreempted: new Uint8Array(rows),
  outcome: new Uint8Array(rows),
});

export function createRequests({ traffic, seed, fleet }: Scenario): Requests {
  const demand = traffic.kind === 'trace' ? recordedDemand(traffic.requests) : drawnDemand(traffic, seed);
  if (fleet.faults.length > 0) shiftDemand(demand, fleet.faults, randomStream(seed, 'shifts'));
  const count = demand.arrivalMs.length;
  let truncated = 0;
  for (let request = 0; request < count; request++) {
    if (demand.outputTokens[request] <= traffic.maxTokens) continue;
    demand.outputTokens[request] = traffic.maxTokens;
    truncated++;
  }
  return { ...demand, count, truncated, ...resultColumns(count) };
}

/** A copy with spare rows. Memory that is never written to costs nothing. */
export function withRoomFor(requests: Requests, spareRows: number): Requests {
  const rows = requests.count + spareRows;
  const widened = <Column extends Int32Array | Float64Array>(column: Column) => {
    const copy = new (column.constructor as new (length: number) => Column)(rows);
    copy.set(column);
    return copy;
  };
  const { arrivalMs, promptTokens, outputTokens, prefixes } = requests;
  return {
    ...requests,
    arrivalMs: widened(arrivalMs),
    promptTokens: widened(promptTokens),
    outputTokens: widened(outputTokens),
    prefixes: prefixes && { group: widened(prefixes.group), tokens: widened(prefixes.tokens) },
    ...resultColumns(rows),
  };
}

/** Adds a row that asks again for one of `requests`, and returns its number. */
export function appendRetry(attempts: Requests, requests: Requests, request: number, sentMs: number): number {
  const row = attempts.count++;
  attempts.arrivalMs[row] = sentMs;
  attempts.promptTokens[row] = requests.promptTokens[request];
  attempts.outputTokens[row] = requests.outputTokens[request];
  if (attempts.prefixes) for (const column of Object.values(attempts.prefixes)) column[row] = column[request];
  return row;
}
