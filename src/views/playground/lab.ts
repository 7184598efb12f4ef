import { checkScenario, expectedRequests, type Leniency } from '#engine/check-scenario.ts';
import { parseScenario, type Scenario, type ScenarioInput } from '#engine/scenario.ts';
import type { TraceRow } from '#engine/traffic/schema.ts';
import { formatNumber } from '#text/format.ts';
import { InputError } from '#text/input-error.ts';
import { type KeptTrace, rowsOf } from '../kept-trace.ts';

const MAX_REQUESTS_IN_A_PAGE = 2_000_000;

/** What the reader is working on, as plain JSON. A trace's rows are kept apart, and `trace` stands for them. */
export interface Lab {
  scenario: ScenarioInput;
  trace?: KeptTrace;
  /** How many times as fast a trace is replayed. */
  traceSpeed?: number;
}

/** Checks the lab and gives the scenario that it stands for, or throws an InputError. */
export async function scenarioIn(
  { scenario: input, trace, traceSpeed = 1 }: Lab,
  leniency?: Leniency,
): Promise<Scenario> {
  let scenario = parseScenario(input, leniency);
  if (scenario.traffic.kind === 'trace') {
    if (!(traceSpeed >= 0.001 && traceSpeed <= 1000))
      throw new InputError('The replay speed must be from 0.001 to 1,000');
    const rows = trace ? await rowsOf(trace) : scenario.traffic.requests;
    const requests =
      traceSpeed === 1
        ? rows
        : rows.map((row) => row.with(0, Math.round((1000 * row[0]) / traceSpeed) / 1000) as TraceRow);
    checkScenario((scenario = { ...scenario, traffic: { ...scenario.traffic, requests } }), leniency);
  }
  if (expectedRequests(scenario.traffic) > MAX_REQUESTS_IN_A_PAGE) {
    throw new InputError(
      `The page runs up to ${formatNumber(MAX_REQUESTS_IN_A_PAGE)} requests: shorten the run, or use latency-lab simulate`,
    );
  }
  return scenario;
}

/** The lab's scenario as it is written, with a trace's rows put in. Advice changes this, as the form does. */
export const inputOf = (lab: Lab, { traffic }: Scenario): ScenarioInput =>
  traffic.kind === 'trace' ? { ...lab.scenario, traffic } : lab.scenario;
