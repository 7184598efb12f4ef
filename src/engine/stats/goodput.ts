import { OUTCOME } from '../fleet/outcome.ts';
import type { Run } from '../simulate.ts';

/** A test of whether a request completed within the scenario's targets. An ITL target is about gaps, not requests. */
export function goodTest({ requests, scenario }: Run): (request: number) => boolean {
  const { ttftMs = Infinity, tpotMs = Infinity, e2eMs = Infinity } = scenario.targets;
  const { outcome, arrivalMs, firstTokenMs, finishMs, outputTokens } = requests;
  return (i) =>
    outcome[i] === OUTCOME.completed &&
    firstTokenMs[i] - arrivalMs[i] <= ttftMs &&
    finishMs[i] - arrivalMs[i] <= e2eMs &&
    !(finishMs[i] - firstTokenMs[i] > tpotMs * (outputTokens[i] - 1));
}
