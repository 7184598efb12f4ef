import { randomStream } from '../random.ts';
import { drawArrivalsMs } from './arrivals.ts';
import { drawLengths } from './lengths.ts';
import type { TraceRow, Traffic } from './schema.ts';

/** What clients ask for, in columns indexed by request number. Requests are in order of arrival. */
interface Demand {
  /** When the client sent it. A closed loop fills this in as it runs. */
  arrivalMs: Float64Array;
  promptTokens: Int32Array;
  outputTokens: Int32Array;
}

/** The demand, and the columns that servers fill in. */
export interface Requests extends Demand {
  count: number;
  /** How many answers `maxTokens` cut short. */
  truncated: number;
  startMs: Float64Array;
  firstTokenMs: Float64Array;
  finishMs: Float64Array;
}

function recordedDemand(rows: TraceRow[]): Demand {
  const inOrder = rows.toSorted((a, b) => a[0] - b[0]);
  const demand = {
    arrivalMs: new Float64Array(rows.length),
    promptTokens: new Int32Array(rows.length),
    outputTokens: new Int32Array(rows.length),
  };
  inOrder.forEach((row, request) => {
    demand.arrivalMs[request] = row[0];
    demand.promptTokens[request] = row[1];
    demand.outputTokens[request] = row[2];
  });
  return demand;
}

function drawnDemand(traffic: Exclude<Traffic, { kind: 'trace' }>, seed: number): Demand {
  const arrivalMs =
    traffic.kind === 'open'
      ? drawArrivalsMs(traffic, randomStream(seed, 'arrivals'))
      : new Float64Array(traffic.requests);
  return {
    arrivalMs,
    promptTokens: drawLengths(traffic.promptTokens, arrivalMs.length, randomStream(seed, 'prompts')),
    outputTokens: drawLengths(traffic.outputTokens, arrivalMs.length, randomStream(seed, 'outputs')),
  };
}

export function createRequests(traffic: Traffic, seed: number): Requests {
  const demand = traffic.kind === 'trace' ? recordedDemand(traffic.requests) : drawnDemand(traffic, seed);
  const count = demand.arrivalMs.length;
  let truncated = 0;
  for (let request = 0; request < count; request++) {
    if (demand.outputTokens[request] <= traffic.maxTokens) continue;
    demand.outputTokens[request] = traffic.maxTokens;
    truncated++;
  }
  return {
    ...demand,
    count,
    truncated,
    startMs: new Float64Array(count),
    firstTokenMs: new Float64Array(count),
    finishMs: new Float64Array(count),
  };
}
