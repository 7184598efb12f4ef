import { ascending, flatRollup, mean, sum } from 'd3-array';
import { toCsv } from '#text/csv.ts';
import { InputError } from '#text/input-error.ts';
import { type Graded, gradeHandIn, type Score } from './hand-in.ts';

export { challengeFrom } from '#content/team-exercise.ts';

const rounded = (score: number | null | undefined) =>
  typeof score === 'number' ? Number(score.toFixed(2)) : null;

/** `read` is a function, so that a file that cannot even be opened is named like any other bad one. */
export async function gradeClass(
  files: { name: string; read(): Promise<Blob> }[],
  onProgress?: (done: number) => void,
) {
  const latest = new Map<string, Graded>();
  const bad: { file: string; problem: string }[] = [];
  for (const [done, { name, read }] of files.entries()) {
    onProgress?.(done);
    try {
      const graded = await gradeHandIn(await read());
      if (graded.savedAtMs >= (latest.get(graded.key)?.savedAtMs ?? -Infinity))
        latest.set(graded.key, graded);
    } catch (error) {
      bad.push({
        file: name,
        problem: error instanceof InputError ? error.message : 'It could not be read or graded.',
      });
    }
  }
  // By code point, so that the order is the same in every locale.
  const graded = [...latest.values()].sort((a, b) => ascending(a.key, b.key));
  const ids = [...new Set(graded.flatMap(({ scores }) => [...scores.keys()]))];
  const learners = graded.map(({ name, title, scores }) => {
    const total = (of: 'first' | 'best') => rounded(sum(scores.values(), (score) => score[of]))!;
    const changed = [...scores].filter(([, { best }]) => best === null).map(([id]) => id);
    return {
      name,
      title,
      first: total('first'),
      best: total('best'),
      outOf: scores.size - changed.length,
      changed,
      cells: ids.map((id) => [rounded(scores.get(id)?.first), rounded(scores.get(id)?.best)]),
    };
  });
  const scoresOn = (id: string) =>
    graded.map(({ scores }) => scores.get(id)).filter((score): score is Score => score !== undefined);

  return {
    bad,
    ids,
    learners,
    superseded: files.length - bad.length - graded.length,
    exercises: ids.map((id) => ({
      id,
      tried: scoresOn(id).filter(({ attempts }) => attempts > 0).length,
      first: mean(scoresOn(id), ({ first }) => first),
      best: mean(scoresOn(id), ({ best }) => best),
    })),
    mistakes: ids
      .flatMap((id) =>
        flatRollup(
          scoresOn(id).flatMap(({ mistakes }) => [...new Set(mistakes)]),
          ({ length }) => length,
          String,
        ).map(([text, count]) => ({ id, text, count })),
      )
      .sort((a, b) => b.count - a.count)
      .slice(0, 8),
    csv: toCsv([
      [
        'name',
        'assignment',
        'first',
        'best',
        'out of',
        ...ids.flatMap((id) => [`${id} first`, `${id} best`]),
        'not graded, since the exercise has changed',
      ],
      ...learners.map(({ name, title, first, best, outOf, cells, changed }) => [
        name,
        title,
        first,
        best,
        outOf,
        ...cells.flat(),
        changed.join(' '),
      ]),
    ]),
  };
}

export const gradeFiles = (files: File[], onProgress?: (done: number) => void) =>
  gradeClass(
    files.map((file) => ({ name: file.name, read: async () => file })),
    onProgress,
  );
