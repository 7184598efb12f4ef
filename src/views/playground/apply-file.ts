// What a file's buttons do to the lab. Each changes what the file knows of, and leaves every other setting.
import type { ScenarioInput } from '#engine/scenario.ts';
import { changeServer } from '#engine/server/change-server.ts';
import type { StepServerInput } from '#engine/server/schema.ts';
import { FITTED_NOTE, type fittedLengths, type fittedTraffic } from '#engine/traffic/fit.ts';
import type { KeptTrace } from '../kept-trace.ts';
import type { Lab } from './lab.ts';

/** Only the fields that are set. */
const only = <From extends object, Name extends keyof From>(from: From, ...names: Name[]) =>
  Object.fromEntries(
    names.filter((name) => from[name] !== undefined).map((name) => [name, from[name]]),
  ) as Pick<From, Name>;

/** The reader's own note stays, and ours is there only while it is true. */
function noted({ note, ...scenario }: ScenarioInput, isFitted: boolean): ScenarioInput {
  const own = note === FITTED_NOTE ? undefined : note;
  const next = own ?? (isFitted ? FITTED_NOTE : undefined);
  return next ? { ...scenario, note: next } : scenario;
}

export function withTrace(lab: Lab, trace: KeptTrace): Lab {
  const settings = only(lab.scenario.traffic, 'maxTokens', 'upstreamMs');
  // A scenario needs a row, and `trace` takes its place.
  const scenario: ScenarioInput = {
    ...lab.scenario,
    traffic: { kind: 'trace', requests: [[0, 1, 1]], ...settings },
  };
  return { ...lab, scenario: noted(scenario, false), trace };
}

export function withFitted({ scenario }: Lab, fitted: ReturnType<typeof fittedTraffic>): Lab {
  const { traffic } = scenario;
  const settings = {
    ...only(traffic, 'maxTokens', 'upstreamMs'),
    ...(traffic.kind !== 'trace' && only(traffic, 'sharedPrefix')),
  };
  return { scenario: noted({ ...scenario, traffic: { ...fitted, ...settings } }, true) };
}

/** Null during a replay, which has lengths of its own and no rate to keep. */
export function withLengths(lab: Lab, lengths: ReturnType<typeof fittedLengths>): Lab | null {
  if (lab.scenario.traffic.kind === 'trace') return null;
  const traffic = { ...lab.scenario.traffic, ...lengths };
  delete traffic.preset;
  return { ...lab, scenario: noted({ ...lab.scenario, traffic }, true) };
}

/** Slots have no model or GPU, so they give way to vLLM on an H100. */
export function withServer(lab: Lab, changes: Partial<StepServerInput>): Lab {
  const now = lab.scenario.server;
  const server: StepServerInput =
    now.kind === 'slots'
      ? { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'h100', ...only(now, 'replicas') }
      : now;
  return { ...lab, scenario: { ...lab.scenario, server: changeServer(server, changes) } };
}
