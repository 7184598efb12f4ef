import { mean } from 'd3-array';
import { type Dimension, RUBRIC } from '#grading/rubric.ts';
import { formatPercent } from '#text/format.ts';
import type { Memory } from '#progress/schedule.ts';
import { Bars } from '../charts/Bars.tsx';
import type { Catalogue } from '../layout/catalogue.ts';

export function Mastery({ topics, memories }: { topics: Catalogue; memories: Record<string, Memory> }) {
  const all = topics.flatMap(({ exercises }) => exercises);
  const masteryOf = (exercises: typeof all) => mean(exercises, ({ id }) => memories[id].mastery) ?? 0;
  const bar = (label: string, exercises: typeof all) => ({
    label,
    parts: [['ink', masteryOf(exercises)]] as ['ink', number][],
    reading: formatPercent(masteryOf(exercises)),
  });
  const misses = ({ exercises }: Catalogue[number]) =>
    exercises.filter(({ id }) => memories[id].isMissed).length;
  const [weakest] = topics.toSorted(
    (a, b) => misses(b) - misses(a) || masteryOf(a.exercises) - masteryOf(b.exercises),
  );
  return (
    <>
      <h2>Mastery</h2>
      <p>
        A question is mastered when you get it right first time on three separate days. A miss starts the
        count again, from the answer that completes your next run. An answer that you have already been shown
        counts only as a later day’s first try, and only if you had solved the exercise or score it yourself.
        Read next: <a href={weakest.url}>{weakest.title}</a>.
      </p>
      <div className="stack ui" style={{ ['--label-width' as string]: '12.5rem' }}>
        <Bars title="By topic" max={1} rows={topics.map(({ title, exercises }) => bar(title, exercises))} />
        <Bars
          title="By what is tested (communication is mostly self-scored)"
          max={1}
          rows={(Object.keys(RUBRIC) as Dimension[]).map((dimension) =>
            bar(
              RUBRIC[dimension],
              all.filter(({ rubric }) => rubric.includes(dimension)),
            ),
          )}
        />
      </div>
    </>
  );
}
