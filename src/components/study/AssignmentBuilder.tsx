import { useEffect, useState } from 'react';
import { fromFragment, MAX_LINK_CHARACTERS, toFragment } from '#text/share-link.ts';
import { type Assignment, ASSIGNMENT_VERSION } from '#views/class/assignment.ts';
import { jobsOf } from '#worker/jobs.ts';
import { CopyButton } from '../controls/CopyButton.tsx';
import { Toggles } from '../controls/Toggles.tsx';
import type { Catalogue } from '../layout/catalogue.ts';
import { href } from '../layout/href.ts';

export function AssignmentBuilder({ sections }: { sections: Catalogue }) {
  const [title, setTitle] = useState('Onboarding');
  const [chapters, setChapters] = useState<string[]>([]);
  const [picked, setPicked] = useState<string[]>([]);
  const [pasted, setPasted] = useState('');
  const [challenge, setChallenge] = useState<unknown>();
  const [status, setStatus] = useState('');

  async function adopt(link: string) {
    setPasted(link);
    setChallenge(undefined);
    if (link.trim() === '') return setStatus('');
    try {
      setStatus('Checking that it can be solved…');
      const scenario = fromFragment(link.trim().replace(/^[^#]*/, ''));
      if (!scenario) throw new Error('That is not a playground link.');
      const found = await jobsOf('class').challengeFrom(scenario);
      setChallenge(found);
      setStatus(
        `✓ It can be solved on ${found.reference.replicas} of its replicas and no fewer, so that is the cap.`,
      );
    } catch (error) {
      setStatus(`Not added. ${(error as Error).message}`);
    }
  }
  useEffect(() => {
    const timer = setTimeout(() => location.hash && adopt(location.href));
    return () => clearTimeout(timer);
  }, []);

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
        <input type="text" value={pasted} onChange={({ target }) => adopt(target.value)} />
      </label>
      <p role="status">{status}</p>
      {path.length > MAX_LINK_CHARACTERS ? (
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
