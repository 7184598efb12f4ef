// Files that the first release wrote.
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { readBackup } from '#progress/backup.ts';
import { learnersOf } from '#progress/learners.ts';
import { standingOf } from '#progress/standing.ts';
import { fromFragment } from '#text/share-link.ts';
import { assignmentSchema, parseVersioned } from '#views/class/assignment.ts';
import { scoreItem } from '#views/class/score-item.ts';
import { browser, graded } from '../support/learner.ts';

const stored = (name) => readFileSync(`test/fixtures/stored-v1/${name}`, 'utf8');
const rowsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
const handIn = JSON.parse(stored('hand-in.json'));
const assignment = parseVersioned(
  assignmentSchema,
  fromFragment(stored('assignment-link.txt').trim().replace('/assignment/', '')),
  'assignment',
  1,
);

async function restored() {
  const learner = browser();
  learner.store.merge(await readBackup(new Blob([stored('progress.json')])));
  return { ...learner, ...learner.assigned(assignment) };
}

async function expectScoresKept(file) {
  const [[then], [now]] = [rowsOf(stored('gradebook.csv')), rowsOf((await graded(file)).csv)];
  expect(Object.keys(now).slice(0, Object.keys(then).length)).toEqual(Object.keys(then));
  const changed = now['not graded, since the exercise has changed'].split(' ');
  expect(changed).not.toContain('slot-capacity');
  for (const id of [...assignment.exercises, 'team'])
    for (const column of [`${id} first`, `${id} best`])
      expect(now[column], column).toBe(changed.includes(id) ? '' : then[column]);
}

test('the link opens whole', () => expect(assignment).toEqual(handIn.assignment));

test('each score in the gradebook is kept, or named as changed', () => expectScoresKept(handIn));

test('progress opens whole, and what was solved is solved', async () => {
  const { entries } = JSON.parse(stored('progress.json'));
  const now = (await restored()).entries();
  expect(now).toEqual(entries);
  const solved = new Set(entries.filter(({ right }) => right).map(({ exercise }) => exercise));
  expect([...solved].filter((record) => standingOf(now, record).solved)).toHaveLength(13);
  expect(solved.size).toBe(13);
});

test('work stored under a name is still that learner’s, after a change of name too', async () => {
  const learner = await restored();
  expect(learnersOf(learner.entries(), assignment)).toMatchObject([{ name: 'Zoë Müller' }]);
  learner.rename('Zoe Miller');
  expect(learner.handIn().events).toMatchObject(handIn.events);
  await expectScoresKept(learner.handIn());
  expect(rowsOf((await graded(handIn, learner.handIn(2e12))).csv)).toMatchObject([{ name: 'Zoe Miller' }]);
});

test('the team’s exercise in the link can still be solved', async () => {
  const learner = browser().assigned(assignment);
  learner.begin('Ana');
  const card = await learner.open(assignment.exercises.length);
  expect(await card.answer(card.key())).toBe(true);
});

// Answers as the first release marked them, for each exercise that still has the revision it had then.
// Those attempts carry no mark, so if this fails, raise the exercise's revision.
test.each(JSON.parse(readFileSync('test/fixtures/marks-v1.json', 'utf8')))(
  '$exercise, seed $seed: no answer is silently marked anew',
  async ({ marks, ...dealt }) => {
    for (const [answer, mark] of marks) {
      const { best } = await scoreItem(dealt.exercise, [{ kind: 'attempt', ...dealt, answer }]);
      expect([mark, null], JSON.stringify(answer)).toContain(best);
    }
  },
);
