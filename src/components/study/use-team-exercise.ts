import { useEffect, useState } from 'react';
import * as v from 'valibot';
import type { Challenge } from '#content/team-exercise.ts';
import { fromFragment } from '#text/share-link.ts';
import { assignmentSchema } from '#views/class/assignment.ts';
import { jobsOf } from '#worker/jobs.ts';
import { useKept } from '../kept/use-kept.ts';

interface Checked {
  link: string;
  challenge?: Challenge;
  problem?: string;
}

async function check(link: string, carryOn: (share: number) => boolean) {
  const scenario = fromFragment(link.replace(/^[^#]*/, ''));
  if (!scenario) throw new Error('That is not a whole playground link. Copy it again from the playground.');
  if (v.is(assignmentSchema, scenario))
    throw new Error('That is the link to an assignment, not to a set-up. Copy one from the playground.');
  return jobsOf('challenge').findChallenge(scenario, carryOn);
}

/** A playground link, and the exercise that it makes. Changing the link ends its check. */
export function useTeamExercise() {
  const [pasted, setPasted] = useKept('assign:link', '');
  const [, setAdopted, adopted] = useKept('assign:adopted', '');
  const [checked, setChecked] = useKept<Checked>('assign:checked', { link: '' });
  const [progress, setProgress] = useState({ link: '', share: 0 });
  const link = pasted.trim();
  const isChecking = link !== '' && checked.link !== link;

  // The playground sends its set-up in the address. It is taken once, so that Back does not undo a change.
  useEffect(() => {
    function adopt() {
      const { hash, href } = location;
      if (!hash || hash === adopted.current() || document.getElementById(hash.slice(1))) return;
      setAdopted(hash);
      setPasted(href);
    }
    adopt();
    addEventListener('hashchange', adopt);
    return () => removeEventListener('hashchange', adopt);
  }, [adopted, setAdopted, setPasted]);

  useEffect(() => {
    if (!isChecking) return;
    let isWanted = true;
    check(link, (share) => {
      if (isWanted) setProgress({ link, share });
      return isWanted;
    }).then(
      (challenge) => isWanted && setChecked({ link, challenge }),
      ({ message }: Error) => isWanted && setChecked({ link, problem: message }),
    );
    return () => void (isWanted = false);
  }, [link, isChecking, setChecked]);

  return {
    ...(checked.link === link ? checked : {}),
    pasted,
    setPasted,
    isChecking,
    share: progress.link === link ? progress.share : 0,
  };
}
