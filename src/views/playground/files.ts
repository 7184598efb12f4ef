// The playground's one-off jobs in the worker: calibrating to a file, and making one.
import { calibrate, type Measurement } from '#advice/calibrate.ts';
import { OUTCOME } from '#engine/fleet/outcome.ts';
import { parseScenario } from '#engine/scenario.ts';
import type { StepServerInput } from '#engine/server/schema.ts';
import { simulate } from '#engine/simulate.ts';
import { FITTED_NOTE, fittedTraffic } from '#engine/traffic/fit.ts';
import { toCsv } from '#text/csv.ts';
import { InputError } from '#text/input-error.ts';
import { toFragment } from '#text/share-link.ts';
import { type KeptTrace, rowsOf } from '../kept-trace.ts';
import { type Lab, scenarioIn } from './lab.ts';

/** A benchmark that has each request's time and lengths is repeated exactly. */
export async function calibrateTo(server: StepServerInput, measurements: Measurement[], trace?: KeptTrace) {
  const requests = trace && (await rowsOf(trace));
  return calibrate(
    server,
    measurements.map((each) => (requests ? { ...each, traffic: { kind: 'trace', requests } } : each)),
  );
}

/** A model that does not fit its GPU still opens, since a plan can find one that it does. */
export const check = async (scenario: unknown) => void parseScenario(scenario, { mustFit: false });

export const scenarioFile = async (lab: Lab) =>
  JSON.stringify(await scenarioIn(lab), null, lab.scenario.traffic.kind === 'trace' ? 0 : 2);

export async function fittedFragment(lab: Lab): Promise<string> {
  const scenario = await scenarioIn(lab);
  const { traffic } = scenario;
  if (traffic.kind !== 'trace') throw new InputError('This scenario is too long for a link. Share its file.');
  return toFragment(
    parseScenario({
      ...scenario,
      note: FITTED_NOTE,
      traffic: {
        ...fittedTraffic(traffic.requests),
        maxTokens: traffic.maxTokens,
        upstreamMs: traffic.upstreamMs,
      },
    }),
  );
}

export async function requestsCsv(lab: Lab): Promise<string> {
  const { requests, scenario } = simulate(await scenarioIn(lab));
  const { arrivalMs, promptTokens, outputTokens, outcome, startMs, firstTokenMs, finishMs } = requests;
  const names = Object.keys(OUTCOME);
  const rows = Array.from(arrivalMs, (sentMs, i) => [
    sentMs,
    promptTokens[i],
    outputTokens[i],
    names[outcome[i]],
    ...[startMs[i] - scenario.traffic.upstreamMs, firstTokenMs[i], finishMs[i]].map((ms) =>
      outcome[i] === OUTCOME.completed ? Number((ms - sentMs).toFixed(3)) : null,
    ),
  ]);
  return toCsv([
    ['arrival_ms', 'prompt_tokens', 'output_tokens', 'outcome', 'queue_ms', 'ttft_ms', 'e2e_ms'],
    ...rows,
  ]);
}
