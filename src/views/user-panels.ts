import { OUTCOME } from '#engine/fleet/outcome.ts';
import { byArrival } from '#engine/stats/windows.ts';
import type { Recording, Scrape } from '#engine/telemetry/recording.ts';
import { scalarOf } from '#engine/telemetry/scalars.ts';
import { forPanel, type Panel } from '#text/panel.ts';

/** Who asked, who was served, and how many were waiting, in windows of one scrape. */
export function userPanels(recording: Recording, { showsAttempts = false, reach = 0 }) {
  const { everySeconds: stepSeconds, scrapes, run } = recording;
  const windows = byArrival(run, 1000 * stepSeconds, scrapes.length - 1);
  const ratesOf = (total: (scrape: Scrape) => number) =>
    scrapes.slice(1).map((scrape, i) => forPanel((total(scrape) - total(scrapes[i])) / stepSeconds));
  const attempts = ratesOf(({ deliveredAttempts }) => deliveredAttempts);
  // Drawn when each answer ends. By when it was asked for, the first of a rush would seem to beat the server's capacity.
  const answers = ratesOf(({ attemptCounts }) => attemptCounts[OUTCOME.completed]);
  const panels: Panel[] = [
    {
      id: 'users',
      title: 'Requests',
      unit: 'rate',
      stepSeconds,
      reach,
      lines: [
        ...(showsAttempts ? [{ label: 'attempts', idea: 'fail' as const, values: attempts }] : []),
        { label: 'asked', idea: 'muted', values: windows.map(({ askedRate }) => forPanel(askedRate)) },
        { label: 'answered', idea: 'ink', values: answers },
      ],
    },
    {
      id: 'waiting',
      title: 'Waiting',
      unit: 'count',
      stepSeconds,
      reach: 200,
      lines: [{ idea: 'wait', values: scalarOf(recording, 'waiting').slice(1) }],
    },
  ];
  const lastThird = windows.slice(Math.floor((2 * windows.length) / 3));
  const endRate = (of: 'askedRate' | 'answeredRate') =>
    lastThird.reduce((sum, window) => sum + window[of], 0) / lastThird.length;
  return {
    scenario: run.scenario,
    panels,
    askedRate: endRate('askedRate'),
    answeredRate: endRate('answeredRate'),
  };
}
