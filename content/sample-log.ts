import { createRequests } from '#engine/traffic/requests.ts';
import type { TraceRow } from '#engine/traffic/schema.ts';
import { scenarioOf } from '#content/scenario-of.ts';

/** [minute, requests a second]: a quiet half hour with a few rushes. Invented, not recorded. */
const RATES = [
  [4, 7],
  [5, 1],
  [9, 0.3],
  [12, 16],
  [12.75, 2],
  [17, 0.5],
  [21, 10],
  [22.5, 1.2],
  [27, 5],
  [27.5, 0.8],
];

export const SAMPLE_SCENARIO = scenarioOf({
  traffic: {
    kind: 'open',
    rate: 1,
    seconds: 1800,
    rateChanges: RATES.map(([minute, rate]) => ({ atSeconds: minute * 60, rate })),
    promptTokens: { kind: 'lognormal', median: 1400, sigma: 0.4 },
    outputTokens: { kind: 'lognormal', median: 140, sigma: 0.4 },
  },
  server: { kind: 'slots', slots: 8 },
});

export function sampleLog(): TraceRow[] {
  const { arrivalMs, promptTokens, outputTokens } = createRequests(SAMPLE_SCENARIO);
  return Array.from(arrivalMs, (ms, i) => [Math.round(ms - arrivalMs[0]), promptTokens[i], outputTokens[i]]);
}
