import { ascending, groups, mean, sum } from 'd3-array';
import { toCsv } from '#text/csv.ts';
import { InputError } from '#text/input-error.ts';
import { assignmentKey, itemsOf, learnerKey, learnerTag } from './assignment.ts';
import { commonMistakes } from './common-mistakes.ts';
import { dealtAsOf, readHandIn } from './hand-in.ts';
import { type Filed, rosterOf } from './roster.ts';
import { type Score, scoreItem } from './score-item.ts';

const MOST_MISTAKES = 8;

const rounded = (score: number | null | undefined) =>
  typeof score === 'number' ? Number(score.toFixed(2)) : null;

/** Scores by the work that they are for, so that one late file does not have the whole class marked again. */
let lastScores = new Map<string, Score>();

async function gradeLearner({ file, handIn }: Filed, scored: Map<string, Score>) {
  const { name, learner, assignment, events } = handIn;
  const scores = new Map<string, Score>();
  for (const { id, load } of itemsOf(assignment, dealtAsOf(handIn))) {
    const own = events.filter(({ exercise }) => exercise === id);
    const work = JSON.stringify([load, own]);
    scored.set(work, lastScores.get(work) ?? (await scoreItem(load, own)));
    scores.set(id, scored.get(work)!);
  }
  const total = (of: 'first' | 'best') => rounded(sum(scores.values(), (score) => score[of]))!;
  const idsWhere = (holds: (score: Score) => boolean) =>
    [...scores.keys()].filter((id) => holds(scores.get(id)!));
  const changed = idsWhere(({ best }) => best === null);
  return {
    file,
    name,
    tag: learner ? learnerTag(learner.id) : '',
    othersInBrowser: learner?.othersInBrowser ?? null,
    assignment: assignmentKey(assignment),
    title: assignment.title,
    scores,
    first: total('first'),
    best: total('best'),
    outOf: scores.size - changed.length,
    changed,
    rightButSeen: idsWhere(({ wasRightButSeen }) => wasRightButSeen),
    untried: idsWhere(({ attempts, sawSolution, best }) => attempts === 0 && !sawSolution && best !== null),
  };
}
type Graded = Awaited<ReturnType<typeof gradeLearner>>;

/** The builder offers one title, so different assignments often share it. */
function tellTitlesApart(learners: Graded[]): void {
  for (const [, alike] of groups(learners, ({ title }) => title)) {
    if (alike.some(({ assignment }) => assignment !== alike[0].assignment))
      for (const learner of alike) learner.title += ` (${learner.assignment})`;
  }
}

/** `learners` all did one assignment. */
function reportOn(learners: Graded[]) {
  const [{ assignment, title, scores }] = learners;
  const ids = [...scores.keys()];
  const scoresOn = (id: string) => learners.map((learner) => learner.scores.get(id)!);
  return {
    key: assignment,
    title,
    learners,
    exercises: ids.map((id) => {
      const tried = scoresOn(id).filter(({ attempts }) => attempts > 0);
      return {
        id,
        tried: tried.length,
        first: mean(tried, ({ first }) => first),
        best: mean(tried, ({ best }) => best),
      };
    }),
    mistakes: ids
      .flatMap((id) =>
        commonMistakes(scoresOn(id).map(({ mistakes }) => mistakes)).map((mistake) => ({ id, ...mistake })),
      )
      .sort((a, b) => b.count - a.count)
      .slice(0, MOST_MISTAKES),
  };
}

function csvOf(learners: Graded[]): string {
  const ids = [...new Set(learners.flatMap(({ scores }) => [...scores.keys()]))];
  return toCsv([
    [
      ...['name', 'assignment', 'first', 'best', 'out of'],
      ...ids.flatMap((id) => [`${id} first`, `${id} best`]),
      ...[
        'not graded, since the exercise has changed',
        'not tried',
        'learner',
        'right, but already shown',
        'others in that browser',
      ],
    ],
    ...learners.map(
      ({ name, title, first, best, outOf, scores, changed, untried, tag, rightButSeen, othersInBrowser }) => [
        ...[name, title, first, best, outOf],
        ...ids.flatMap((id) => [rounded(scores.get(id)?.first), rounded(scores.get(id)?.best)]),
        ...[changed.join(' '), untried.join(' '), tag, rightButSeen.join(' '), othersInBrowser],
      ],
    ),
  ]);
}

/** `read` is a function, so that a file that cannot even be opened is named like any other bad one. */
export async function gradeClass(
  files: { name: string; read(): Promise<Blob> }[],
  onProgress?: (done: number) => void,
) {
  const bad: { file: string; problem: string }[] = [];
  async function orNamed<Result>(file: string, work: () => Promise<Result>): Promise<Result[]> {
    try {
      return [await work()];
    } catch (error) {
      bad.push({
        file,
        problem: error instanceof InputError ? error.message : 'It could not be read or graded.',
      });
      return [];
    }
  }

  const filed: Filed[] = [];
  for (const { name: file, read } of files)
    filed.push(...(await orNamed(file, async () => ({ file, handIn: await readHandIn(await read()) }))));
  const roster = rosterOf(filed);
  const [learners, scored] = [[] as Graded[], new Map<string, Score>()];
  for (const [done, each] of roster.learners.entries()) {
    onProgress?.(files.length - roster.learners.length + done);
    learners.push(...(await orNamed(each.file, () => gradeLearner(each, scored))));
  }
  lastScores = scored;

  tellTitlesApart(learners);
  // By code point, so that the order is the same in every locale.
  const placeOf = ({ assignment, name, tag }: Graded) => `${assignment}/${learnerKey(name)}/${tag}`;
  learners.sort((a, b) => ascending(placeOf(a), placeOf(b)));
  return {
    bad,
    notes: [
      ...roster.notes,
      ...learners.flatMap(({ file, name, rightButSeen }) =>
        rightButSeen.map((id) => ({
          file,
          note: `${name}’s first answer to “${id}” was right, but did not count in full: that browser had already shown the answer, to them or to someone else.`,
        })),
      ),
    ],
    assignments: groups(learners, ({ assignment }) => assignment).map(([, each]) => reportOn(each)),
    csv: csvOf(learners),
  };
}

export const gradeFiles = (files: File[], onProgress?: (done: number) => void) =>
  gradeClass(
    files.map((file) => ({ name: file.name, read: async () => file })),
    onProgress,
  );

export type Gradebook = Awaited<ReturnType<typeof gradeClass>>;
