import { mean } from 'd3-array';
import { useState } from 'react';
import { type Dimension, RUBRIC } from '#grading/rubric.ts';
import { memoryOf, practiceOrder } from '#progress/schedule.ts';
import { entriesOf } from '#progress/standing.ts';
import { formatPercent } from '#text/format.ts';
import { callWorker } from '#worker/client.ts';
import { Bars } from '../charts/Bars.tsx';
import { Select } from '../controls/Select.tsx';
import { DealtExercise } from '../exercises/DealtExercise.tsx';
import type { Catalogue } from '../layout/catalogue.ts';
import { progressStore, useProgress } from '../progress/use-progress.ts';

const REASONS = {
  missed: 'You missed this one.',
  due: 'This one is due again.',
  new: 'A new one.',
  early: 'Nothing is due: come back tomorrow, or carry on.',
};
/** A miss comes back after this many others, so that it is recalled and not just repeated. */
const SPACING = 3;

export function Practice({ topics }: { topics: Catalogue }) {
  const { entries } = useProgress();
  const [topic, setTopic] = useState('');
  const [asked, setAsked] = useState<{ id: string; seed: number; reason: keyof typeof REASONS }[]>([]);
  const all = topics.flatMap(({ exercises }) => exercises);
  const masteryOf = (exercises: typeof all) =>
    mean(exercises, ({ id }) => memoryOf(entries, id).mastery) ?? 0;
  const bar = (label: string, exercises: typeof all) => ({
    label,
    parts: [['ink', masteryOf(exercises)]] as ['ink', number][],
    reading: formatPercent(masteryOf(exercises)),
  });
  const misses = ({ exercises }: Catalogue[number]) =>
    exercises.map(({ id }) => memoryOf(entries, id)).filter(({ isNew, level }) => !isNew && level === 0)
      .length;
  const [weakest] = topics.toSorted(
    (a, b) => misses(b) - misses(a) || masteryOf(a.exercises) - masteryOf(b.exercises),
  );

  async function next() {
    const ids = (topics.find(({ slug }) => slug === topic)?.exercises ?? all).map(({ id }) => id);
    const order = practiceOrder(progressStore.current().entries, ids, Date.now());
    const isSkipped = (id: string) => asked.some((each) => each.id === id) && memoryOf(entries, id).isNew;
    const { id, reason } =
      order.find(
        (each) => !isSkipped(each.id) && !asked.slice(-SPACING).some((recent) => recent.id === each.id),
      ) ?? order[0];
    const seed = Math.max(1, ...entriesOf(entries, id).map((entry) => entry.seed)) + 1;
    const { revision } = await callWorker((api) => api.question(id, seed));
    progressStore.record({ kind: 'deal', exercise: id, revision, seed });
    setAsked([...asked, { id, seed, reason }]);
  }

  const now = asked.at(-1);
  return (
    <>
      <div className="fields ui needs-script">
        <Select
          label="Topic"
          value={topic}
          onChange={setTopic}
          options={[['', 'Everything'], ...topics.map(({ slug, title }): [string, string] => [slug, title])]}
        />
        <button type="button" className="button primary" onClick={next}>
          {now ? 'Next question' : 'Start practising'}
        </button>
      </div>
      <p className="note" role="status">
        {now && REASONS[now.reason]}
      </p>
      {now && <DealtExercise key={asked.length} id={now.id} seed={now.seed} />}
      <h2>Mastery</h2>
      <p>
        A question is mastered when you get it right first time on three separate days. Read next:{' '}
        <a href={weakest.url}>{weakest.title}</a>.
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
