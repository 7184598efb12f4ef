import { eventsOf, type Learner } from '#progress/learners.ts';
import { type Assignment, assignmentKey, learnerKey, learnerTag } from '#views/class/assignment.ts';
import { useKept } from '../kept/use-kept.ts';
import { progressStore, useProgress } from '../progress/use-progress.ts';

/** A name is only a label: changing it keeps the work. `learners` ends with the one at work. */
export function AssignmentLearner({ assignment, learners }: { assignment: Assignment; learners: Learner[] }) {
  const { entries } = useProgress();
  const key = assignmentKey(assignment);
  const current = learners.at(-1);
  const [typed, setTyped] = useKept<string | null>(`assignment:${key}:name`, null);
  const name = typed ?? current?.name ?? '';
  const hasWork = (learner: Learner) => eventsOf(entries, assignment, learner).length > 0;
  const others = learners.slice(0, -1).filter(hasWork);
  const returning = others.findLast((other) => learnerKey(other.name) === learnerKey(name));

  /** The next person at a shared browser may type their name and press Enter. */
  const keepsWork = (learner: Learner) =>
    !hasWork(learner) ||
    learnerKey(name) === learnerKey(learner.name) ||
    confirm(
      `Put the work done as “${learner.name}” under the name “${name.trim()}”? If you are another person, cancel, and choose “Begin as someone else”.`,
    );

  function seat(seated: string, learner?: string) {
    progressStore.record({ kind: 'learner', assignment: key, learner, name: seated.trim() });
    setTyped(null);
  }

  return (
    <form
      className="stack ui"
      onSubmit={(event) => {
        event.preventDefault();
        if (
          returning &&
          confirm(`Carry on as ${returning.name} (${learnerTag(returning.id)}), who has work here?`)
        )
          seat(returning.name, returning.id);
        else if (!current || keepsWork(current)) seat(name, current?.id);
      }}
    >
      <div className="row">
        <label className="row">
          Your name{' '}
          <input
            type="text"
            required
            pattern=".*\S.*"
            maxLength={200}
            value={name}
            onChange={({ target }) => setTyped(target.value)}
          />
        </label>
        <button className="button">{current ? 'Change name' : 'Begin'}</button>
        {current && name.trim() !== '' && (name.trim() !== current.name || hasWork(current)) && (
          <button type="button" className="button quiet" onClick={() => seat(name)}>
            Begin as someone else
          </button>
        )}
      </div>
      <p className="note">
        {current
          ? `You are learner ${learnerTag(current.id)}. Changing your name keeps your work. If you share this browser, type your own name and choose “Begin as someone else”. A drill or team exercise that was answered in this browser will not count for the next person, so a private window each is better.`
          : 'You can correct it later without losing your work.'}
      </p>
      {others.length > 0 && (
        <div className="row">
          <span className="note">Also in this browser:</span>
          {others.map((other) => (
            <button
              key={other.id}
              type="button"
              className="button"
              onClick={() => seat(other.name, other.id)}
            >
              Carry on as {other.name} ({learnerTag(other.id)})
            </button>
          ))}
        </div>
      )}
    </form>
  );
}
