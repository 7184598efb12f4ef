import type { StepServer } from '#engine/server/schema.ts';
import { ROLLOUT_SECONDS } from '#engine/simulate-changes.ts';
import { dollarsPerHour } from '#engine/stats/cost.ts';
import type { PanelId } from '#engine/telemetry/dashboard.ts';
import type { Dice } from '#grading/dice.ts';
import type { Diagnose, Exercise, Trial } from '#grading/exercise.ts';
import { formatDollars, formatMs, formatPercent } from '#text/format.ts';
import { toFragment } from '#text/share-link.ts';
import { drillPanels, type Incident, pagedScenario, recordDrill, TTFT_MS } from './drill-run.ts';
import { LEAST_GOOD_SHARE, MOST_REPLICAS, tryFix } from './drill-trial.ts';
import { INCIDENT_CAUSES, type IncidentCause } from './incident-causes.ts';
import { type FixId, INCIDENT_FIXES } from './incident-fixes.ts';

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

export interface Drill extends Incident {
  /** It must not give the cause away. */
  title: string;
  /** Raise it when the question, the key or the marking changes, by an edit here or in the simulator. */
  revision: number;
  page: string;
  complaint: string;
  cause: IncidentCause;
  /** Every panel that tells this cause from the others, the plainest first. */
  evidence: PanelId[];
  /** `works` is what the author expects. Grading runs the fix, and a test checks that the two agree. */
  fixes: Partial<Record<FixId, { outcome: string; works?: boolean }>>;
  debrief: string;
  chapter: { slug: string; title: string };
  report: string;
}

function promptOf({ page, complaint, itlMs }: Drill, replicaDollarsPerHour: number): string {
  return [
    `**The page:** \`${page}\``,
    `**A user:** “${complaint}”`,
    `You have the last twelve simulated minutes. Within ten more, get **${formatPercent(LEAST_GOOD_SHARE)}** of users an answer that starts within ${formatMs(TTFT_MS)}${itlMs ? `, with p99 ITL under **${formatMs(itlMs)}**` : ''}, for at most **${formatDollars(MOST_REPLICAS * replicaDollarsPerHour)} an hour**. A replica costs an assumed **${formatDollars(replicaDollarsPerHour)} an hour**, and a new one takes ${formatMs(1000 * ROLLOUT_SECONDS)} to start.`,
  ].join('\n');
}

/** Each fix is run once. Only an answer that is wholly right is shown the evidence. */
function trialsOf(drill: Drill, seed: number): Diagnose['tryOut'] {
  const trials: Partial<Record<string, Trial>> = {};
  return (fix, isDiagnosed) => {
    const { checks, panels } = (trials[fix] ??= tryFix(drill, seed, INCIDENT_FIXES[fix as FixId], [
      'ttft',
      ...drill.evidence.slice(0, 2),
    ]));
    const isRight = isDiagnosed && checks.every(({ met }) => met);
    return { checks, panels: panels.filter(({ id }) => isRight || !drill.evidence.includes(id as PanelId)) };
  };
}

export function dealDrill(drill: Drill, dice: Dice, open: PanelId[] = []): Diagnose {
  const seed = dice.seed();
  const { cause, evidence } = drill;
  const scenario = pagedScenario(drill, seed);
  const panels = drillPanels(recordDrill(drill, seed), PANELS);
  // In the catalogue's order, since authors put the fix that works first.
  const fixes = (Object.keys(INCIDENT_FIXES) as FixId[]).flatMap((id) =>
    drill.fixes[id] ? { id, text: INCIDENT_FIXES[id].text, ...drill.fixes[id] } : [],
  );
  return {
    kind: 'diagnose',
    prompt: promptOf(drill, dollarsPerHour(scenario.server as StepServer)),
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
            : `“${title}” does not settle it. Whatever changes there can change under other causes too.`,
        })),
      },
    ],
    fixes: fixes.map(({ id, text, outcome }) => ({ id, text, feedback: outcome })),
    tryOut: trialsOf(drill, seed),
    links: [
      { text: `Read “${drill.chapter.title}”`, url: `/chapters/${drill.chapter.slug}/` },
      {
        text: 'Open in playground',
        url: `/playground/${toFragment({ ...scenario, note: `From the drill “${drill.title}”, before any fix` })}`,
      },
      { text: 'The public report behind this drill', url: drill.report },
    ],
    hints: [
      'Start with what users feel: TTFT, ITL and errors. Then ask what changed at the moment they did.',
      'Was it the demand, the work in each request, or the fleet?',
      `Look for ${INCIDENT_CAUSES[cause].sign}.`,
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
  revision: drill.revision,
  // Another seed draws other traffic, but the cause and the fix stay.
  offersNewNumbers: false,
  rubric: ['correctness', 'tradeoffs'],
  variant: (dice) => dealDrill(drill, dice),
});
