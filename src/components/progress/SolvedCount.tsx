import { standingOf } from '#progress/standing.ts';
import { useProgress } from './use-progress.ts';

export function SolvedCount({ exercises }: { exercises: string[] }) {
  const { entries } = useProgress();
  const solved = exercises.filter((id) => standingOf(entries, id).solved).length;
  return (
    <span data-solved={solved}>
      {solved} of {exercises.length} solved
    </span>
  );
}
