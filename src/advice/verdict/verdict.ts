import { greatest, max } from 'd3-array';
import type { Run } from '#engine/simulate.ts';
import type { Judgement } from '#engine/stats/meets.ts';
import type { Summary } from '#engine/stats/summary.ts';
import { targetsOf } from '#engine/stats/targets.ts';
import { formatPercent, listed } from '#text/format.ts';
import type { Judged } from '../trial.ts';
import { explainMiss } from './explain.ts';
import { byFigure, type Figure, missesIn, worstShareOf } from './misses.ts';
import { capitalised, FIGURE_NAMES, formatLimit, formatRange, formatValue } from './wording.ts';

function describeMiss(figure: Figure): string {
  const { id, values, missedRuns } = figure;
  const isAlways = missedRuns === values.length;
  const amount = isAlways ? formatValue(figure, values[0]) : formatRange(figure);
  const often = isAlways ? '' : ` (over in ${missedRuns} of ${values.length} runs)`;
  if (id === 'unansweredShare')
    return `${amount} of requests get no answer${often || ` (the limit is ${formatLimit(figure)})`}`;
  if (id === 'queueMs') return `requests wait ${amount} in the queue at p99${often}`;
  return `${FIGURE_NAMES[id]} is ${amount} against ${formatLimit(figure)}${often}`;
}

const LEADS: Record<Judgement, string> = {
  meets: 'It meets your targets',
  'too close to call': 'It is too close to call',
  misses: 'It misses',
};

/** Whether the targets hold and, if not, what the scenario's own run shows about the worst miss. */
export function verdictOn({ judgement, figures }: Judged, run: Run, summary: Summary): string {
  if (summary.requests === 0) return 'No request arrived. Raise the rate, or run for longer.';
  const hasTargets = targetsOf(run.scenario).length > 0;
  const misses = missesIn(figures);
  if (misses.length > 0) {
    const what = listed(misses.map(describeMiss));
    const lead = hasTargets ? `${LEADS[judgement]}: ${what}.` : `No target is set, but ${what}.`;
    return `${lead} ${explainMiss(misses[0], run, summary)}`.trim();
  }
  if (!hasTargets) return 'Set a target to get a verdict.';
  const nearest = greatest(
    byFigure(figures).filter(({ id }) => id !== 'queueMs'),
    worstShareOf,
  )!;
  const runs = figures.length > 1 ? ` in all ${figures.length} runs` : '';
  const name = capitalised(FIGURE_NAMES[nearest.id]);
  return `${LEADS.meets}${runs}. ${name} reaches ${formatValue(nearest, max(nearest.values)!)}, which is ${formatPercent(worstShareOf(nearest))} of its limit.`;
}
