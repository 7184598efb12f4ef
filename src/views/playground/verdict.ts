import { CAUSES } from '#content/causes.ts';
import { type Cause, diagnose, ttftCause } from '#engine/napkin/diagnosis.ts';
import type { Run } from '#engine/simulate.ts';
import type { Summary } from '#engine/stats/summary.ts';
import { symptomsOf } from '#engine/stats/symptoms.ts';
import { TARGET_NAMES, targetsOf } from '#engine/stats/targets.ts';
import { formatMs, formatMsAgainst, formatPercent } from '#text/format.ts';

/** Whether the targets hold, what the bottleneck is, and the next lever. */
export function verdictOn(run: Run, summary: Summary): string {
  const { requests, completed, rejected, timedOut, invalid, failed } = summary;
  if (requests === 0) return 'No request arrived. Raise the rate, or run for longer.';
  const [worst] = Object.entries({
    'were refused': rejected,
    'timed out': timedOut,
    'were invalid': invalid,
    failed,
  }).sort((a, b) => b[1] - a[1]);
  const lost =
    completed < 0.99 * requests
      ? `${formatPercent(1 - completed / requests)} of requests got no answer, and most of those ${worst[0]}; the latencies leave them out. `
      : '';
  if (completed === 0) return `${lost}${CAUSES.capacity.levers}`;

  const targets = targetsOf(run.scenario);
  const missed = targets.filter(([id, targetMs]) => (summary[id].p99 ?? 0) > targetMs);
  const symptoms = symptomsOf(run);
  const isSlots = run.scenario.server.kind === 'slots';
  const [e2eMs, queueMs, ttftMs] = [summary.e2eMs.p99!, summary.queueMs.p99!, summary.ttftMs.p99!];
  const largest: Cause =
    ttftMs > e2eMs / 2
      ? ttftCause(symptoms)
      : queueMs > e2eMs / 4
        ? ttftCause({ ...symptoms, ttftMs: queueMs })
        : 'decode';
  const cause = diagnose(symptoms)[0] ?? (lost ? 'capacity' : largest);
  const { name, levers } =
    isSlots && cause !== 'capacity'
      ? { name: CAUSES[cause].name, levers: 'On slots, only shorter requests or a smaller model help.' }
      : CAUSES[cause];

  if (missed.length === 0 && !lost) {
    return `${targets.length > 0 ? 'It meets your targets.' : 'Set a target to get a verdict.'} The largest part of a slow request is ${{ decode: 'decode', prefill: 'prefill' }[largest as string] ?? 'the queue'}.`;
  }
  const misses = missed.map(
    ([id, targetMs]) =>
      `${TARGET_NAMES[id]} is ${formatMsAgainst(summary[id].p99!, targetMs)} against ${formatMs(targetMs)}`,
  );
  return `${lost}${misses.length > 0 ? `It misses: ${misses.join(', and ')}. ` : ''}The bottleneck is ${name.toLowerCase()}. What to try: ${levers[0].toLowerCase()}${levers.slice(1)}`;
}
