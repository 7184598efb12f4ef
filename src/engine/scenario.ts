import * as v from 'valibot';
import { InputError, quote } from '#text/input-error.ts';
import { checkScenario, type Leniency } from './check-scenario.ts';
import { SCENARIO_VERSION, withDefaults } from './defaults.ts';
import { fields, positiveNumber, text, wholeNumber } from './fields.ts';
import { type ClientSettings, clientsSchema, fleetSchema, type FleetSettings } from './fleet/schema.ts';
import { MAX_SEED } from './limits.ts';
import { type Server, serverSchema } from './server/schema.ts';
import { type Traffic, trafficSchema } from './traffic/schema.ts';

const target = v.optional(positiveNumber(1e9));

const scenarioSchema = fields({
  version: v.optional(v.literal(SCENARIO_VERSION, `${SCENARIO_VERSION}`)),
  seed: v.optional(wholeNumber(0, MAX_SEED)),
  note: v.optional(text(200)),
  traffic: trafficSchema,
  server: serverSchema,
  clients: v.optional(clientsSchema),
  fleet: v.optional(fleetSchema),
  targets: v.optional(fields({ ttftMs: target, itlMs: target, tpotMs: target, e2eMs: target })),
});

/** A scenario as it is written, with optional fields left out. */
export type ScenarioInput = v.InferInput<typeof scenarioSchema>;
/** A checked scenario with every default filled in. */
export type Scenario = Omit<Required<ScenarioInput>, 'traffic' | 'server' | 'clients' | 'fleet' | 'note'> & {
  note?: string;
  clients: ClientSettings;
  fleet: FleetSettings;
  traffic: Traffic;
  server: Server;
};

const pathOf = (issue: v.BaseIssue<unknown>) =>
  (issue.path ?? [])
    .map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${quote(key).replaceAll('"', '')}`))
    .join('')
    .slice(1) || 'the scenario';

const isUnknownField = (issue: v.BaseIssue<unknown>) =>
  issue.type === 'strict_object' && issue.expected === 'never';

function explain(issue: v.BaseIssue<unknown>): string {
  const path = pathOf(issue);
  if (isUnknownField(issue)) return `${path} is not a known field: expected ${issue.message}`;
  if (issue.input === undefined && issue.path) return `${path} is missing: add it`;
  return `${path} must be ${issue.message}, not ${quote(issue.input)}`;
}

/** Checks a scenario from outside and fills in its defaults, or throws an InputError. */
export function parseScenario(input: unknown, leniency?: Leniency): Scenario {
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(SCENARIO_VERSION)) }), input)) {
    throw new InputError(
      `version ${input.version} is newer than this release reads (${SCENARIO_VERSION}): update Latency Lab`,
    );
  }
  const { success, output, issues } = v.safeParse(scenarioSchema, input, { abortPipeEarly: true });
  // A misspelt field also leaves the right one missing; the misspelling is the cause.
  if (!success) throw new InputError(explain(issues.find(isUnknownField) ?? issues[0]));

  for (const length of ['promptTokens', 'outputTokens'] as const) {
    if (output.traffic.kind === 'trace' || output.traffic.preset || output.traffic[length]) continue;
    throw new InputError(`traffic.${length} is missing: add it, or name a traffic.preset`);
  }
  const scenario = withDefaults(output);
  checkScenario(scenario, leniency);
  return scenario;
}
