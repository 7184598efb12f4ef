import { useState } from 'react';
import * as v from 'valibot';
import { DAYS_TO_MASTER, memoryOf, nextQuestion, REASONS, SPACING } from '#progress/schedule.ts';
import { practiceRecordOf } from '#progress/standing.ts';
import { Select } from '../controls/Select.tsx';
import { dealFresh } from '../exercises/deal-fresh.ts';
import { DealtExercise } from '../exercises/DealtExercise.tsx';
import { useKept } from '../kept/use-kept.ts';
import type { Catalogue } from '../layout/catalogue.ts';
import { progressStore, useProgress } from '../progress/use-progress.ts';
import { Mastery } from './Mastery.tsx';
import { singlePress } from '../controls/single-press.ts';

const WHY = {
  missed: 'You missed this one last time, or opened its solution.',
  due: 'This one is due again.',
  new: 'A new one.',
  early: 'This one is not due yet, so it is extra practice.',
};

const askedSchema = (ids: string[]) =>
  v.array(v.object({ id: v.picklist(ids), seed: v.number(), reason: v.picklist(REASONS) }));

const pickNext = (ids: string[], recent: string[]) =>
  nextQuestion(progressStore.current().entries, ids, recent, Date.now());

export function Practice({ topics }: { topics: Catalogue }) {
  const { entries } = useProgress();
  const idsIn = (slug: string) =>
    topics
      .filter((each) => !slug || each.slug === slug)
      .flatMap(({ exercises }) => exercises.map(({ id }) => id));
  const [topic, setTopic] = useKept('practice:topic', '', {
    isValid: (slug) => typeof slug === 'string' && idsIn(slug).length > 0,
  });
  const [asked, setAsked] = useKept<v.InferOutput<ReturnType<typeof askedSchema>>>('practice:asked', [], {
    isValid: (stored) => v.is(askedSchema(idsIn('')), stored),
  });
  const [isDealing, setDealing] = useState(false);
  const [problem, setProblem] = useState<string>();
  const memories = Object.fromEntries(idsIn('').map((id) => [id, memoryOf(entries, id)]));

  async function next() {
    if (isDealing) return;
    const recent = asked.map(({ id }) => id);
    const { id, reason } = pickNext(idsIn(topic), recent);
    setDealing(true);
    setProblem(undefined);
    await dealFresh({ id, recordAs: practiceRecordOf(id) }).then(
      (seed) => setAsked([...asked, { id, seed, reason }].slice(-SPACING)),
      ({ message }: Error) => setProblem(message),
    );
    setDealing(false);
  }

  const now = asked.at(-1);
  const memory = now && memories[now.id];
  return (
    <>
      <div className="fields ui needs-script">
        <Select
          label="Topic"
          value={topic}
          onChange={setTopic}
          options={[['', 'Everything'], ...topics.map(({ slug, title }): [string, string] => [slug, title])]}
        />
        <button type="button" className="button primary" aria-disabled={isDealing} {...singlePress(next)}>
          {now ? 'Next question' : 'Start practising'}
        </button>
      </div>
      {problem && (
        <p className="problem ui" role="alert">
          {problem}
        </p>
      )}
      <p className="note" role="status" data-why>
        {memory &&
          (memory.isMissed && now.reason !== 'missed'
            ? 'This one will come back after a few others.'
            : WHY[now.reason])}{' '}
        {memory &&
          memory.daysRight > 0 &&
          (memory.mastery === 1
            ? 'You have mastered it.'
            : `Right on ${memory.daysRight} of ${DAYS_TO_MASTER} days so far.`)}
      </p>
      {now && (
        <DealtExercise
          key={`${now.id}:${now.seed}`}
          id={now.id}
          seed={now.seed}
          recordAs={practiceRecordOf(now.id)}
        />
      )}
      <Mastery topics={topics} memories={memories} />
    </>
  );
}
