import { MAX_LINK_CHARACTERS, toFragment } from '#text/share-link.ts';
import { type Assignment, ASSIGNMENT_VERSION } from '#views/class/assignment.ts';
import { CopyButton } from '../controls/CopyButton.tsx';
import { Toggles } from '../controls/Toggles.tsx';
import { useKept } from '../kept/use-kept.ts';
import type { Catalogue } from '../layout/catalogue.ts';
import { href } from '../layout/href.ts';
import { useTeamExercise } from './use-team-exercise.ts';

export function AssignmentBuilder({ sections }: { sections: Catalogue }) {
  const [title, setTitle] = useKept('assign:title', 'Onboarding');
  const [chapters, setChapters] = useKept<string[]>('assign:chapters', []);
  const [picked, setPicked] = useKept<string[]>('assign:exercises', []);
  const { pasted, setPasted, isChecking, share, challenge, problem } = useTeamExercise();

  const exercises = sections
    .flatMap((section) => section.exercises.map(({ id }) => id))
    .filter((id) => picked.includes(id));
  const assignment: Assignment = {
    version: ASSIGNMENT_VERSION,
    title,
    chapters: sections.map(({ slug }) => slug).filter((slug) => chapters.includes(slug)),
    exercises,
    challenge,
  };
  const path = href('/assignment/') + toFragment(assignment);
  const count = exercises.length + Number(Boolean(challenge));

  return (
    <div className="stack ui" data-widget="assign">
      <label className="choice">
        Title{' '}
        <input type="text" maxLength={200} value={title} onChange={({ target }) => setTitle(target.value)} />
      </label>
      <Toggles
        label="Chapters to read"
        value={chapters}
        onChange={setChapters}
        options={sections.slice(0, -1).map((section) => [section.slug, section.title])}
      />
      {sections.map((section) => (
        <details key={section.slug}>
          <summary>
            {section.title}: {section.exercises.filter(({ id }) => picked.includes(id)).length} of{' '}
            {section.exercises.length} chosen
          </summary>
          <Toggles
            label="Exercises to hand in"
            value={picked}
            onChange={setPicked}
            options={section.exercises.map((each) => [each.id, each.title])}
          />
        </details>
      ))}
      <label className="choice">
        Your own system, as an exercise: paste a playground link that has targets
        <input type="text" value={pasted} onChange={({ target }) => setPasted(target.value)} />
      </label>
      <p role="status" className={problem && 'problem'}>
        {isChecking && 'Checking that it can be solved…'}
        {problem && `Not added. ${problem}`}
        {challenge &&
          `✓ It can be solved on ${challenge.reference.replicas} of its replicas and no fewer, so that is the cap.`}
      </p>
      {isChecking ? (
        <div className="row">
          <progress aria-label="Checking" value={share} />
          <button type="button" className="button" onClick={() => setPasted('')}>
            Cancel
          </button>
          <span className="note">The link to send will appear when the check ends.</span>
        </div>
      ) : path.length > MAX_LINK_CHARACTERS ? (
        <p className="problem">That makes too long a link. Use traffic fitted to your trace.</p>
      ) : count > 0 ? (
        <div className="row">
          <CopyButton label="Copy the link" text={() => location.origin + path} />
          <a href={path}>See it as a learner</a>
          <span className="note">{count} to hand in</span>
        </div>
      ) : (
        <p className="note">Choose at least one exercise to get a link.</p>
      )}
    </div>
  );
}
