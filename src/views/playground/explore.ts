import type { Scenario } from '#engine/scenario.ts';
import { type Run, simulate } from '#engine/simulate.ts';
import { intervalOf, overSeeds } from '#engine/stats/seeds.ts';
import { summarize, type Summary } from '#engine/stats/summary.ts';
import { byArrival } from '#engine/stats/windows.ts';
import { forPanel, type Panel } from '#text/panel.ts';
import { MAX_LINK_CHARACTERS, toFragment } from '#text/share-link.ts';
import { type Lab, scenarioIn } from './lab.ts';
import { PRESET_LABS } from './presets.ts';
import { verdictOn } from './verdict.ts';

const WINDOWS = 40;
const [MOST_SEEDS, REQUESTS_FOR_INTERVALS] = [20, 2_000_000];
const METRICS = ['ttftMs', 'itlMs', 'tpotMs', 'e2eMs', 'queueMs'] as const;

/** A set-up kept for comparison. It is always run on the current traffic. */
export type Pin = Pick<Scenario, 'server' | 'fleet' | 'clients'>;

export const opening = { lab: Object.values(PRESET_LABS)[0] as Lab, pins: [] as Pin[] };

function panelsOf(run: Run): Panel[] {
  const { requests, scenario } = run;
  const windowMs = Math.max(1, (requests.arrivalMs[requests.count - 1] ?? 0) + 1) / WINDOWS;
  const windows = byArrival(run, windowMs, WINDOWS);
  const line = (
    of: keyof (typeof windows)[number],
    idea: Panel['lines'][number]['idea'],
    label?: string,
  ) => ({ idea, label, values: windows.map((window) => forPanel(window[of])) });
  const { ttftMs } = scenario.targets;
  return [
    {
      id: 'users',
      title: 'Requests',
      unit: 'rate',
      stepSeconds: windowMs / 1000,
      lines: [line('askedRate', 'muted', 'asked'), line('goodRate', 'ink', 'served in time')],
    },
    {
      id: 'ttft',
      title: 'p99 TTFT',
      unit: 'ms',
      stepSeconds: windowMs / 1000,
      lines: [line('ttftP99Ms', 'wait')],
      ...(ttftMs && { level: { value: ttftMs, label: 'target' } }),
    },
  ];
}

const intervalsOf = (summaries: Summary[]) =>
  Object.fromEntries(
    METRICS.map((metric) => [metric, intervalOf(summaries.map((summary) => summary[metric].p99 ?? 0))]),
  );

export async function* frames({ lab, pins }: typeof opening) {
  const scenario = await scenarioIn(lab);
  const run = simulate(scenario);
  const summary = summarize(run);
  const { traffic } = scenario;
  const fragment =
    traffic.kind === 'trace' && traffic.requests.length > MAX_LINK_CHARACTERS / 8
      ? null
      : toFragment(scenario);
  const pinned = pins.map((pin) => {
    try {
      return { pin, summary: summarize(simulate({ ...scenario, ...pin })), problem: '' };
    } catch (error) {
      return { pin, summary: null, problem: (error as Error).message };
    }
  });
  const first = {
    /** With its defaults, and without a trace's rows. */
    filled: traffic.kind === 'trace' ? { ...scenario, traffic: { ...traffic, requests: [] } } : scenario,
    fragment: fragment && fragment.length <= MAX_LINK_CHARACTERS ? fragment : null,
    summary,
    pinned,
    verdict: verdictOn(run, summary),
    panels: panelsOf(run),
    luck: null as { seeds: number; p99s: ReturnType<typeof intervalsOf> } | null,
  };
  yield first;

  const seeds =
    traffic.kind === 'trace'
      ? 0
      : Math.min(MOST_SEEDS, Math.floor(REQUESTS_FOR_INTERVALS / summary.requests));
  if (seeds < 5) return;
  const summaries = [];
  for (let i = 0; i < seeds; i++) {
    summaries.push(...overSeeds({ ...scenario, seed: scenario.seed + i }, 1, summarize));
    yield first;
  }
  yield { ...first, luck: { seeds, p99s: intervalsOf(summaries) } };
}
