import { extent } from 'd3-array';
import { Trial } from '#advice/trial.ts';
import type { Prices } from '#advice/plan/choices.ts';
import { finish } from '#advice/search.ts';
import { type Advice, adviceOn } from '#advice/verdict/advice.ts';
import { byFigure, type Figure } from '#advice/verdict/misses.ts';
import { verdictOn } from '#advice/verdict/verdict.ts';
import type { Scenario } from '#engine/scenario.ts';
import { type Run, simulate } from '#engine/simulate.ts';
import { judgedScenarios } from '#engine/stats/meets.ts';
import { summarize, type Summary } from '#engine/stats/summary.ts';
import { byArrival } from '#engine/stats/windows.ts';
import { InputError } from '#text/input-error.ts';
import { forPanel, type Panel } from '#text/panel.ts';
import { MAX_LINK_CHARACTERS, toFragment } from '#text/share-link.ts';
import { inputOf, type Lab, scenarioIn } from './lab.ts';
import { PRESET_LABS } from './presets.ts';

const WINDOWS = 40;
/** Up to this many, all the judged runs together take no longer than a few frames. */
const REQUESTS_JUDGED_AT_ONCE = 5000;
const METRICS = ['ttftMs', 'itlMs', 'tpotMs', 'e2eMs', 'queueMs'] as const;

/** A set-up kept for comparison. It is always run on the current traffic. */
export type Pin = Pick<Scenario, 'server' | 'fleet' | 'clients'>;

export const opening = { lab: Object.values(PRESET_LABS)[0] as Lab, pins: [] as Pin[], prices: {} as Prices };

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

const p99RangesOf = (summaries: Summary[]) =>
  Object.fromEntries(METRICS.map((metric) => [metric, extent(summaries, (summary) => summary[metric].p99)]));

function runPin(scenario: Scenario, pin: Pin) {
  try {
    return { pin, summary: summarize(simulate({ ...scenario, ...pin })), problem: '' };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { pin, summary: null, problem: error.message };
  }
}

/** First the scenario's own run, then the verdict over all the judged runs, and last the levers. */
export async function* frames({ lab, pins, prices }: typeof opening) {
  const scenario = await scenarioIn(lab);
  const run = simulate(scenario);
  const summary = summarize(run);
  const { traffic } = scenario;
  const fragment =
    traffic.kind === 'trace' && traffic.requests.length > MAX_LINK_CHARACTERS / 8
      ? null
      : toFragment(scenario);
  const [, ...otherSeeds] = judgedScenarios(scenario);
  const first = {
    /** With its defaults, and without a trace's rows. */
    filled: traffic.kind === 'trace' ? { ...scenario, traffic: { ...traffic, requests: [] } } : scenario,
    fragment: fragment && fragment.length <= MAX_LINK_CHARACTERS ? fragment : null,
    summary,
    pinned: pins.map((pin) => runPin(scenario, pin)),
    panels: panelsOf(run),
    runCount: 1 + otherSeeds.length,
    verdict: `The verdict waits for ${otherSeeds.length} more runs…`,
    judged: null as { figures: Figure[]; p99Ranges: ReturnType<typeof p99RangesOf> } | null,
    advice: null as Advice | null,
  };

  const input = inputOf(lab, scenario);
  const trial = new Trial(input);
  trial.note(0, run);
  const summaries = [summary];
  for (const other of otherSeeds) {
    if (summary.requests > REQUESTS_JUDGED_AT_ONCE) yield first;
    const otherRun = simulate(other);
    trial.note(summaries.length, otherRun);
    summaries.push(summarize(otherRun));
  }
  const judged = finish(trial.judged())!;
  let frame: typeof first = {
    ...first,
    verdict: verdictOn(judged, run, summary),
    judged: { figures: byFigure(judged.figures), p99Ranges: p99RangesOf(summaries) },
  };
  if (judged.judgement !== 'meets' && summary.requests > 0) {
    for (const advice of adviceOn(input, trial, judged, prices))
      yield advice === frame.advice ? frame : (frame = { ...frame, advice });
  } else yield frame;
}
