import type { ScenarioInput } from '#engine/scenario.ts';
import type { StepServer, StepServerInput } from '#engine/server/schema.ts';
import { type Change, simulateChanges } from '#engine/simulate-changes.ts';
import { dollarsPerHour } from '#engine/stats/cost.ts';
import { byArrival } from '#engine/stats/windows.ts';
import { dashboardOf, type PanelId } from '#engine/telemetry/dashboard.ts';
import { quantilesOf } from '#engine/telemetry/queries.ts';
import { record } from '#engine/telemetry/recording.ts';
import type { Dice } from '#grading/dice.ts';
import type { Diagnose, Exercise, Trial } from '#grading/exercise.ts';
import { formatDollars, formatMs, formatPercent } from '#text/format.ts';
import { toFragment } from '#text/share-link.ts';
import { forPanel } from '#text/panel.ts';
import { botOnGpu, lognormal } from './bot-scenarios.ts';
import { withinMs } from './controls.ts';
import { INCIDENT_CAUSES, type IncidentCause } from './incident-causes.ts';

/** Trouble starts; the learner acts; the fix is judged from here on; the morning ends. */
export const [ONSET_SECONDS, NOW_SECONDS, JUDGED_SECONDS, END_SECONDS] = [240, 720, 1320, 1800];
const WINDOW_SECONDS = 30;
const TTFT_MS = 2000;

/** The same for every drill, in the same order. */
const PANELS: PanelId[] = [
  'ttft',
  'itl',
  'phases',
  'queue',
  'traffic',
  'errors',
  'connections',
  'lengths',
  'kv',
  'preemptions',
  'hits',
  'replicas',
  'balance',
  'gpu',
  'clocks',
  'cpu',
];

/** Changes to three H100 replicas of the bot, taking 24 requests a second of mixed lengths. */
interface SetUp extends Pick<ScenarioInput, 'clients' | 'fleet'> {
  server?: Partial<StepServerInput>;
}

export interface Drill {
  /** It must not give the cause away. */
  title: string;
  page: string;
  complaint: string;
  setUp: SetUp & { traffic?: Partial<Parameters<typeof botOnGpu>[0]> };
  /** A change that someone made at the onset. Other trouble is a fault or a rate change in `setUp`. */
  deploy?: SetUp;
  cause: IncidentCause;
  /** The panels that tell this cause from the others. */
  evidence: PanelId[];
  goal: { mostReplicas: number; goodShare?: number; itlMs?: number };
  /** `works` is what the author expects. Grading runs the fix, and a test checks that the two agree. */
  fixes: ({ text: string; outcome: string; works?: boolean; restarts?: boolean } & SetUp)[];
  debrief: string;
  chapter: { slug: string; title: string };
  report: string;
}

export function drillScenario({ setUp }: Drill, seed: number, ...changes: (SetUp | undefined)[]) {
  const merged = <Part extends keyof SetUp>(part: Part) =>
    Object.assign({}, ...[setUp, ...changes].map((each) => each?.[part])) as SetUp[Part];
  return botOnGpu(
    {
      rate: 24,
      seconds: END_SECONDS,
      promptTokens: lognormal(1400, 0.3),
      outputTokens: lognormal(180, 0.4),
      ...setUp.traffic,
    },
    { replicas: 3, ...merged('server') },
    {
      seed,
      clients: { timeoutMs: 60_000, ...merged('clients') },
      fleet: merged('fleet'),
      targets: { ttftMs: TTFT_MS },
    },
  );
}

export function recordDrill(drill: Drill, seed: number, fix?: Drill['fixes'][number]) {
  const scenario = drillScenario(drill, seed);
  const changes: Change[] = [
    ...(drill.deploy ? [{ atSeconds: ONSET_SECONDS, to: drillScenario(drill, seed, drill.deploy) }] : []),
    ...(fix
      ? [
          {
            atSeconds: NOW_SECONDS,
            to: drillScenario(drill, seed, drill.deploy, fix),
            restarts: fix.restarts,
          },
        ]
      : []),
  ];
  return record(
    (observers) => simulateChanges(scenario, changes, observers),
    fix ? END_SECONDS : NOW_SECONDS,
  );
}

function tryFix(drill: Drill, seed: number, fix: Drill['fixes'][number]): Trial {
  const { mostReplicas, goodShare = 0.95, itlMs } = drill.goal;
  const recording = recordDrill(drill, seed, fix);
  const windows = byArrival(recording.run, 1000 * WINDOW_SECONDS, END_SECONDS / WINDOW_SECONDS);
  const judged = <Value>(series: Value[]) => series.slice((series.length * JUDGED_SECONDS) / END_SECONDS);
  const total = (values: number[]) => values.reduce((a, b) => a + b);
  const average = (values: number[]) => total(values) / values.length;
  const share =
    total(judged(windows).map(({ goodRate }) => goodRate)) /
    total(judged(windows).map(({ askedRate }) => askedRate));
  const price = dollarsPerHour(recording.run.scenario.server as StepServer);
  const replicas = average(
    judged(recording.scrapes).map((scrape) => scrape.replicas.filter(({ state }) => state !== 'gone').length),
  );
  const moment = { seconds: NOW_SECONDS, label: 'your fix' };

  return {
    checks: [
      {
        label: 'Answered, with TTFT under 2 s',
        measured: formatPercent(share, 1),
        target: `at least ${formatPercent(goodShare)}`,
        met: share >= goodShare,
        advice: '',
      },
      ...(itlMs
        ? [
            withinMs(
              'p99 ITL on the dashboard',
              1000 * average(judged(quantilesOf(recording, 'vllm', 'itl', 0.99)[0])),
              itlMs,
              '',
            ),
          ]
        : []),
      {
        label: 'Cost',
        measured: `${formatDollars(Math.round(replicas * price))} an hour`,
        target: `at most ${formatDollars(mostReplicas * price)}`,
        met: Math.round(replicas * price) <= mostReplicas * price,
        advice: '',
      },
    ],
    panels: [
      {
        id: 'users',
        title: 'Users',
        unit: 'rate',
        stepSeconds: WINDOW_SECONDS,
        moment,
        lines: [
          { label: 'asking', idea: 'muted', values: windows.map(({ askedRate }) => forPanel(askedRate)) },
          { label: 'served well', idea: 'ink', values: windows.map(({ goodRate }) => forPanel(goodRate)) },
        ],
      },
      ...dashboardOf(recording, [itlMs ? 'itl' : 'ttft', 'queue', drill.evidence[0]]).map((panel) => ({
        ...panel,
        moment,
      })),
    ],
  };
}

export function dealDrill(drill: Drill, dice: Dice, open: PanelId[] = []): Diagnose {
  const seed = dice.seed();
  const { goal, cause, evidence, fixes } = drill;
  const recording = recordDrill(drill, seed);
  const panels = dashboardOf(recording, PANELS);
  const budget = formatDollars(
    goal.mostReplicas * dollarsPerHour(recording.run.scenario.server as StepServer),
  );
  const { sign } = INCIDENT_CAUSES[cause];
  return {
    kind: 'diagnose',
    prompt: `**The page:** \`${drill.page}\`\n**A user:** “${drill.complaint}”\nYou have the last twelve simulated minutes. Within ten more, get **${formatPercent(goal.goodShare ?? 0.95)}** of users an answer that starts within 2 s${goal.itlMs ? `, with p99 ITL under **${formatMs(goal.itlMs)}**` : ''}, for at most **${budget} an hour**. New replicas take two minutes.`,
    panels,
    open,
    parts: [
      {
        kind: 'choose',
        id: 'cause',
        label: 'What is the cause?',
        key: cause,
        options: Object.entries(INCIDENT_CAUSES).map(([id, each]) => ({
          id,
          text: each.name,
          feedback: id === cause ? `Yes: ${each.sign}.` : `That would show as ${each.sign}.`,
        })),
      },
      {
        kind: 'choose',
        id: 'evidence',
        label: 'Which of your open panels tells it from the other causes?',
        key: evidence[0],
        alsoRight: evidence,
        options: panels.map(({ id, title }) => ({
          id,
          text: title,
          feedback: evidence.includes(id as PanelId)
            ? `“${title}” does.`
            : `“${title}” would look much the same under other causes.`,
        })),
      },
    ],
    fixes: fixes.map(({ text, outcome }, i) => ({ id: `${i}`, text, feedback: outcome })),
    tryOut: (id) => tryFix(drill, seed, fixes[Number(id)]),
    links: [
      { text: `Read “${drill.chapter.title}”`, url: `/chapters/${drill.chapter.slug}/` },
      {
        text: 'Open in playground',
        url: `/playground/${toFragment(drillScenario(drill, seed, drill.deploy))}`,
      },
      { text: 'The public report behind this drill', url: drill.report },
    ],
    hints: [
      'Start with what users feel: TTFT, ITL and errors. Then ask what changed at the moment they did.',
      'Was it the demand, the work in each request, or the fleet?',
      `Look for ${sign}.`,
    ],
    solution: `${drill.debrief} What works: **${fixes
      .filter(({ works }) => works)
      .map(({ text }) => text.replace(/^./, (first) => first.toLowerCase()))
      .join('**, or **')}**.`,
  };
}

export const drillExercise = (drill: Drill): Exercise & { drill: Drill } => ({
  drill,
  title: drill.title,
  revision: 1,
  rubric: ['correctness', 'tradeoffs'],
  variant: (dice) => dealDrill(drill, dice),
});
