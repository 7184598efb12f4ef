import { formatCount, formatPercent } from '#text/format.ts';
import type { Gradebook } from '#views/class/gradebook.ts';
import type { Score } from '#views/class/score-item.ts';
import { Table } from '../charts/Table.tsx';
import { RichText } from '../exercises/RichText.tsx';

const percent = (share: number | null | undefined) =>
  typeof share === 'number' ? formatPercent(share) : '–';

function describe({ first, best, attempts, sawSolution }: Score): string {
  if (best === null) return 'changed since';
  if (attempts === 0) return sawSolution ? 'opened the solution' : 'not tried';
  return `${percent(first)}, ${percent(best)}`;
}

interface Props {
  report: Gradebook['assignments'][number];
  titles: Record<string, string>;
}

export function AssignmentScores({ report: { title, learners, exercises, mistakes }, titles }: Props) {
  const titleOf = (id: string) => (Object.hasOwn(titles, id) ? titles[id] : id);
  return (
    <section className="stack" style={{ marginTop: '1rem' }}>
      <h3>
        {title || 'Untitled'}: {formatCount(learners.length, 'learner')}
      </h3>
      <div className="columns" style={{ alignItems: 'start', overflowWrap: 'normal' }}>
        <Table
          rows={[
            ['Mean of those who tried', 'Tried', 'First', 'Best'],
            ...exercises.map(({ id, tried, first, best }) => [
              titleOf(id),
              tried,
              percent(first),
              percent(best),
            ]),
          ]}
        />
        {mistakes.length > 0 && (
          <Table
            rows={[
              ['Commonest mistakes', 'People'],
              ...mistakes.map(({ id, text, count }) => [
                <RichText text={`**${titleOf(id)}** ${text}`} />,
                count,
              ]),
            ]}
          />
        )}
      </div>
      <div
        className="scrolls"
        style={{ overflowWrap: 'normal' }}
        tabIndex={0}
        role="region"
        aria-label={`${title}: scores by learner, first and best`}
      >
        <Table
          rows={[
            ['Learner', 'First, best', ...exercises.map(({ id }) => titleOf(id))],
            ...learners.map(({ name, tag, first, best, outOf, scores }) => [
              <>
                {name} <span className="note">{tag}</span>
              </>,
              `${first}, ${best} of ${outOf}`,
              ...[...scores.values()].map(describe),
            ]),
          ]}
        />
      </div>
      {learners.some(({ changed }) => changed.length > 0) && (
        <p className="note">
          “Changed since” means that the exercise’s question, key or marking is not what it was when the
          learner answered. It is left out of their totals.
        </p>
      )}
    </section>
  );
}
