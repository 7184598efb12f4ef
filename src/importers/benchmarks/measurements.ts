// A benchmark's runs as traffic that the simulator can repeat, each with the TPOT to match.
import type { TrafficInput } from '#engine/traffic/schema.ts';
import type { BenchmarkRun } from './benchmark.ts';
import { loopOf, meanInFlight } from './load.ts';

const MOST = { runs: 20, requests: 5000 };
const REQUESTS_IF_UNKNOWN = 100;

/** A load that is not given is repeated as a closed loop with as many in flight, which sets the batch and so TPOT. */
function loadOf(run: BenchmarkRun) {
  const { concurrency, offeredRate, arrivals, completed } = run;
  const requests = Math.max(1, Math.min(Math.round(completed ?? REQUESTS_IF_UNKNOWN), MOST.requests));
  const loop = loopOf(run);
  if (loop === 'open' && offeredRate) {
    const pattern = arrivals === 'even' ? 'even' : 'poisson';
    return { kind: 'open', arrivals: pattern, rate: offeredRate, seconds: requests / offeredRate } as const;
  }
  const inFlight = loop === 'closed' ? concurrency : meanInFlight(run);
  return inFlight
    ? ({ kind: 'closed', concurrency: Math.max(1, Math.round(inFlight)), requests } as const)
    : null;
}

/** What the run lacks, if it cannot be repeated. */
function measurementOf(run: BenchmarkRun): { traffic: TrafficInput; tpotMs: number } | string {
  const { tpotMs, meanPromptTokens, meanOutputTokens } = run;
  const load = loadOf(run);
  if (!tpotMs?.mean) return 'a mean TPOT';
  if (!meanPromptTokens || !meanOutputTokens || meanOutputTokens < 2)
    return 'the lengths of prompts and answers';
  if (!load) return 'the concurrency, the rate or the throughput';
  return {
    traffic: {
      ...load,
      promptTokens: Math.round(meanPromptTokens),
      outputTokens: Math.round(meanOutputTokens),
    },
    tpotMs: tpotMs.mean,
  };
}

export function measurementsIn(runs: BenchmarkRun[]) {
  const all = runs.map(measurementOf);
  const measurements = all.filter((each) => typeof each !== 'string').slice(0, MOST.runs);
  const isInferred = runs.some(
    (run, i) => typeof all[i] !== 'string' && loopOf(run) !== 'closed' && !run.offeredRate,
  );
  const notes = [
    measurements.length === 0 && `The simulator cannot be calibrated to this file, which lacks ${all[0]}.`,
    measurements.length > 0 &&
      measurements.length < runs.length &&
      `A calibration uses ${measurements.length} of its ${runs.length} runs.`,
    isInferred && 'A calibration estimates its load from throughput × mean latency, by Little’s law.',
  ];
  return { measurements, notes: notes.filter((note) => typeof note === 'string') };
}
