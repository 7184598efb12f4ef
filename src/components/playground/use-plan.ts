import { useEffect, useEffectEvent, useState } from 'react';
import { type Changes, withChanges } from '#advice/changes.ts';
import type { PlanChoices } from '#advice/plan/choices.ts';
import { isSameJson } from '#text/same-json.ts';
import type { FrameOf } from '#views/index.ts';
import type { Lab } from '#views/playground/lab.ts';
import { openFeed } from '#worker/client.ts';
import { useKept } from '../kept/use-kept.ts';

interface Search {
  lab: Lab;
  choices: PlanChoices;
  report: FrameOf<'plan'>;
  problem?: string;
}

export const changed = (lab: Lab, changes: Changes): Lab => ({
  ...lab,
  scenario: withChanges(lab.scenario, changes),
});

/** The last search, which outlasts a reload, and begins again if it had not finished. */
export function usePlan(lab: Lab, choices: PlanChoices) {
  const [search, setSearch] = useKept<Search | null>('playground/plan', null);
  const [feed] = useState(() => openFeed('plan'));
  // A plan holds for the set-up that it was made from, and for each of its own rows.
  const isCurrent =
    search !== null &&
    isSameJson(search.choices, choices) &&
    [search.lab, ...search.report.setUps.map(({ changes }) => changed(search.lab, changes))].some((each) =>
      isSameJson(each, lab),
    );
  const isRunning = isCurrent && !search.problem && search.report.progress < 1;

  const run = useEffectEvent(() => {
    const asked = search!;
    let isWanted = true;
    void feed.request(
      { lab: asked.lab, choices: asked.choices },
      {
        // The rows that were found before a reload stay until the search has caught up.
        onFrame: ({ frame }) =>
          isWanted && frame.progress >= asked.report.progress && setSearch({ ...asked, report: frame }),
        onError: ({ message }) => isWanted && setSearch({ ...asked, problem: message }),
      },
    );
    return () => {
      isWanted = false;
      feed.warm({ lab: null, choices: asked.choices });
    };
  });
  useEffect(() => (isRunning ? run() : undefined), [isRunning]);

  return {
    search: isCurrent ? search : null,
    isRunning,
    isOutdated: search !== null && !isCurrent && !search.problem,
    start: () => setSearch({ lab, choices, report: { setUps: [], progress: 0, conclusion: '' } }),
    cancel: () => setSearch(null),
  };
}
