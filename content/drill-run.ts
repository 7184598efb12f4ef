// A drill as the simulator runs it: the minutes before the page, and the rest of the morning after a fix.
import type { ScenarioInput } from '#engine/scenario.ts';
import type { StepServerInput } from '#engine/server/schema.ts';
import { type Change, simulateChanges } from '#engine/simulate-changes.ts';
import { dashboardOf, type PanelId } from '#engine/telemetry/dashboard.ts';
import { WINDOW_SCRAPES } from '#engine/telemetry/queries.ts';
import { record, type Recording } from '#engine/telemetry/recording.ts';
import type { Panel } from '#text/panel.ts';
import { botOnGpu, lognormal } from './bot-scenarios.ts';

/** Trouble starts; the learner acts; the fix is judged from here on; the morning ends. */
export const [ONSET_SECONDS, NOW_SECONDS, JUDGED_SECONDS, END_SECONDS] = [240, 720, 1320, 1800];
export const TTFT_MS = 2000;

/** Changes to three H100 replicas of the bot, taking 24 requests a second of mixed lengths. */
export interface SetUp extends Pick<ScenarioInput, 'clients' | 'fleet'> {
  server?: Partial<StepServerInput>;
}

export interface Incident {
  setUp: SetUp & { traffic?: Partial<Parameters<typeof botOnGpu>[0]> };
  /** A change that someone made at the onset. Other trouble is a fault or a rate change in `setUp`. */
  deploy?: SetUp;
  /** A p99 target, beside the one for TTFT that every drill has. */
  itlMs?: number;
}

function scenarioOf(
  { setUp, itlMs }: Incident,
  seed: number,
  seconds: number,
  changes: (SetUp | undefined)[],
) {
  const merged = <Part extends keyof SetUp>(part: Part) =>
    Object.assign({}, ...[setUp, ...changes].map((each) => each?.[part])) as SetUp[Part];
  return botOnGpu(
    {
      rate: 24,
      seconds,
      promptTokens: lognormal(1400, 0.3),
      outputTokens: lognormal(180, 0.4),
      ...setUp.traffic,
    },
    { replicas: 3, ...merged('server') },
    {
      seed,
      clients: { timeoutMs: 60_000, ...merged('clients') },
      fleet: merged('fleet'),
      targets: { ttftMs: TTFT_MS, ...(itlMs && { itlMs }) },
    },
  );
}

/** The minutes on the dashboard as one scenario. Faults, a deploy and any fix are there from the start. */
export function pagedScenario(incident: Incident, seed: number, fix?: SetUp) {
  const faults = incident.setUp.fleet?.faults?.map((fault) => ({ ...fault, atSeconds: 0 })) ?? [];
  return scenarioOf(incident, seed, NOW_SECONDS, [incident.deploy, { fleet: { faults } }, fix]);
}

export function recordDrill(incident: Incident, seed: number, fix?: SetUp & { restarts?: boolean }) {
  const after = (...changes: (SetUp | undefined)[]) => scenarioOf(incident, seed, END_SECONDS, changes);
  const { deploy } = incident;
  const changes: Change[] = [
    ...(deploy ? [{ atSeconds: ONSET_SECONDS, to: after(deploy) }] : []),
    ...(fix ? [{ atSeconds: NOW_SECONDS, to: after(deploy, fix), restarts: fix.restarts }] : []),
  ];
  return record((observers) => simulateChanges(after(), changes, observers), fix ? END_SECONDS : NOW_SECONDS);
}

/** A rate climbs from nothing until its window has filled. That would read as a rush, so it is left blank. */
export const drillPanels = (recording: Recording, ids: PanelId[]): Panel[] =>
  dashboardOf(recording, ids).map((panel) =>
    panel.unit === 'rate'
      ? {
          ...panel,
          lines: panel.lines.map((line) => ({
            ...line,
            values: [...line.values].fill(null, 0, WINDOW_SCRAPES - 1),
          })),
        }
      : panel,
  );
