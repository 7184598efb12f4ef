// What becomes of a drill once a fix is applied.
import { mean, sum } from 'd3-array';
import type { StepServer } from '#engine/server/schema.ts';
import { dollarsPerHour } from '#engine/stats/cost.ts';
import { judgedScenarios } from '#engine/stats/meets.ts';
import { MOST_UNANSWERED_SHARE } from '#engine/stats/targets.ts';
import { byArrival } from '#engine/stats/windows.ts';
import type { PanelId } from '#engine/telemetry/dashboard.ts';
import { quantilesOf } from '#engine/telemetry/queries.ts';
import type { Recording } from '#engine/telemetry/recording.ts';
import type { Trial } from '#grading/exercise.ts';
import { formatDollars, formatMs } from '#text/format.ts';
import { forPanel, type Panel } from '#text/panel.ts';
import {
  drillPanels,
  END_SECONDS,
  type Incident,
  JUDGED_SECONDS,
  NOW_SECONDS,
  pagedScenario,
  recordDrill,
  TTFT_MS,
} from './drill-run.ts';
import { atLeastShare, atMostMs, checksOf, type Goal } from './goals.ts';
import type { Fix } from './incident-fixes.ts';

/** The same in every drill, so that the budget does not point to a fix. */
export const MOST_REPLICAS = 4;
export const LEAST_GOOD_SHARE = 1 - MOST_UNANSWERED_SHARE;
const WINDOW_SECONDS = 30;

const windowsOf = ({ run }: Recording) => byArrival(run, 1000 * WINDOW_SECONDS, END_SECONDS / WINDOW_SECONDS);
const judged = <Value>(series: Value[]) => series.slice((series.length * JUDGED_SECONDS) / END_SECONDS);

function goodShareOf(recording: Recording): number {
  const windows = judged(windowsOf(recording));
  return sum(windows, ({ goodRate }) => goodRate) / sum(windows, ({ askedRate }) => askedRate);
}

function goalsOf({ itlMs }: Incident, replicaDollarsPerHour: number): Goal<Recording>[] {
  const budget = MOST_REPLICAS * replicaDollarsPerHour;
  const paidFor = ({ replicas }: Recording['scrapes'][number]) =>
    replicas.filter(({ state }) => state !== 'gone').length;
  return [
    atLeastShare(LEAST_GOOD_SHARE, {
      label: `Answered, with TTFT under ${formatMs(TTFT_MS)}`,
      advice: '',
      read: goodShareOf,
    }),
    ...(itlMs
      ? [
          atMostMs(itlMs, {
            label: 'p99 ITL on the dashboard',
            advice: '',
            read: (recording: Recording) =>
              1000 * (mean(judged(quantilesOf(recording, 'vllm', 'itl', 0.99)[0])) ?? Infinity),
          }),
        ]
      : []),
    {
      label: 'Cost an hour',
      target: `at most ${formatDollars(budget)}`,
      advice: '',
      read: ({ scrapes }) => Math.round(replicaDollarsPerHour * mean(judged(scrapes), paidFor)!),
      holds: (dollars) => dollars <= budget,
      format: formatDollars,
    },
  ];
}

function usersPanel(recording: Recording): Panel {
  const windows = windowsOf(recording);
  return {
    id: 'users',
    title: 'Users',
    unit: 'rate',
    stepSeconds: WINDOW_SECONDS,
    lines: [
      { label: 'asking', idea: 'muted', values: windows.map(({ askedRate }) => forPanel(askedRate)) },
      { label: 'answered in time', idea: 'ink', values: windows.map(({ goodRate }) => forPanel(goodRate)) },
    ],
  };
}

/** Runs the fix on the drill's morning, which the panels show, and on others like it. */
export function tryFix(incident: Incident, seed: number, fix: Fix, panels: PanelId[]): Trial {
  const scenario = pagedScenario(incident, seed);
  const recordings = judgedScenarios(scenario).map((each) => recordDrill(incident, each.seed, fix));
  return {
    checks: checksOf(goalsOf(incident, dollarsPerHour(scenario.server as StepServer)), recordings),
    panels: [usersPanel(recordings[0]), ...drillPanels(recordings[0], panels)].map((panel) => ({
      ...panel,
      moment: { seconds: NOW_SECONDS, label: 'your fix' },
    })),
  };
}
