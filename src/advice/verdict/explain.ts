// What a run shows about the figure that it missed. These are readings, never advice.
import { cumsum, greatest, max, range, sort } from 'd3-array';
import { OUTCOME } from '#engine/fleet/outcome.ts';
import type { Scenario } from '#engine/scenario.ts';
import { describeContextLimit } from '#engine/server/context-limit.ts';
import type { Run } from '#engine/simulate.ts';
import { percentile } from '#engine/stats/percentile.ts';
import type { Summary } from '#engine/stats/summary.ts';
import { formatCount, formatMs, formatPercent } from '#text/format.ts';
import type { Figure } from './misses.ts';

const FULL_CACHE_SHARE = 0.95;

function explainLosses(
  { rejected, timedOut, invalid, failed }: Summary,
  { server, fleet }: Scenario,
): string {
  const [cause, count] = greatest(
    Object.entries({
      'were turned away by the limit on requests in flight': rejected,
      'timed out': timedOut,
      'were longer than the server accepts': invalid,
      'lost their connection or their stream': failed,
    }),
    ([, each]) => each,
  )!;
  const isContext = count === invalid && server.kind !== 'slots' && fleet.maxPromptTokens === null;
  return `Most of the unanswered ${cause}, and the latencies leave them out.${isContext ? ` ${describeContextLimit(server)}` : ''}`;
}

/** Where the slowest 1% spent their time, up to the first token or the last. */
function explainWait({ requests, scenario, peakKvShare }: Run, id: 'ttftMs' | 'e2eMs'): string {
  const untilMs = id === 'ttftMs' ? requests.firstTokenMs : requests.finishMs;
  const { count, outcome, arrivalMs, startMs, firstTokenMs } = requests;
  const answered = Int32Array.from(range(count)).filter((i) => outcome[i] === OUTCOME.completed);
  const totalsMs = Float64Array.from(answered, (i) => untilMs[i] - arrivalMs[i]);
  const p99Ms = percentile(totalsMs, 99);
  const slowest = answered.filter((_, place) => totalsMs[place] >= p99Ms);
  const over = (ms: (request: number) => number) => slowest.reduce((total, i) => total + ms(i), 0);
  const { traffic } = scenario;
  const { upstreamMs } = traffic;
  const phases = {
    'before the server': upstreamMs * slowest.length,
    'in the queue': over((i) => startMs[i] - arrivalMs[i] - upstreamMs),
    'in prefill': over((i) => firstTokenMs[i] - startMs[i]),
    'in decode': over((i) => untilMs[i] - firstTokenMs[i]),
  };
  const [phase, ms] = greatest(Object.entries(phases), ([, each]) => each)!;
  const cache =
    phase === 'in the queue' && scenario.server.kind !== 'slots'
      ? `, with the cache ${peakKvShare < FULL_CACHE_SHARE ? `at most ${formatPercent(peakKvShare)} full` : 'full at its peak'}`
      : '';
  const isOpeningBurst =
    traffic.kind === 'closed' && traffic.concurrency < count && slowest.every((i) => i < traffic.concurrency);
  const burst = isOpeningBurst
    ? ' They are all from the start of the test, when every client sends at once, so run more requests before you pay to mend this.'
    : '';
  return `The slowest 1% spend ${formatPercent(ms / over((i) => untilMs[i] - arrivalMs[i]))} of their ${id === 'ttftMs' ? 'TTFT' : 'time'} ${phase}${cache}.${burst}`;
}

function explainGaps({ itlMs, preemptions }: Summary, limitMs: number): string {
  if (itlMs.p50 === null) return '';
  if (itlMs.p50 > limitMs) return `Even the usual gap between tokens is ${formatMs(itlMs.p50)}.`;
  const preempted = preemptions > 0 ? `, and there were ${formatCount(preemptions, 'preemption')}` : '';
  return `The usual gap between tokens is ${formatMs(itlMs.p50)}, so the miss comes from the slowest steps${preempted}.`;
}

function explainAutoscaler({ scenario: { fleet }, members }: Run): string {
  if (!fleet.autoscaler) return '';
  const changes = members.flatMap(({ sinceMs, untilMs }) => [
    [sinceMs, 1],
    [untilMs, -1],
  ]);
  const most = max(
    cumsum(
      sort(
        changes,
        ([ms]) => ms,
        ([, by]) => by,
      ),
      ([, by]) => by,
    ),
  )!;
  const { maxReplicas, coldStartSeconds } = fleet.autoscaler;
  const reach =
    most >= maxReplicas
      ? `reached its ceiling of ${formatCount(maxReplicas, 'replica')}`
      : `ran at most ${most} of the ${maxReplicas} replicas that it may`;
  return `The autoscaler ${reach}, and each takes ${formatMs(1000 * coldStartSeconds)} to start.`;
}

function explainFigure({ id, limit }: Figure, run: Run, summary: Summary): string {
  if (id === 'unansweredShare')
    return summary.completed < summary.requests ? explainLosses(summary, run.scenario) : '';
  if (summary.completed === 0) return '';
  if (id === 'queueMs')
    return 'The server is falling behind its traffic, which a target for gaps alone would hide.';
  if (id === 'itlMs' || id === 'tpotMs') return explainGaps(summary, limit);
  return explainWait(run, id);
}

export const explainMiss = (figure: Figure, run: Run, summary: Summary): string =>
  `${explainFigure(figure, run, summary)} ${explainAutoscaler(run)}`.trim();
