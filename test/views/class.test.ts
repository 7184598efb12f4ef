import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { finish } from '#advice/search.ts';
import { EXERCISE_IDS, loadExercise } from '#content/exercises.ts';
import { QUESTIONS } from '#content/interview/questions.ts';
import { questionsAsked, STAGES } from '#content/interview/script.ts';
import { challengeSteps } from '#content/team-exercise.ts';
import { WORKSHOPS } from '#content/workshops.ts';
import { grade } from '#grading/grade.ts';
import { deal } from '#grading/question.ts';
import { itemsOf } from '#views/class/assignment.ts';
import { PRESET_LABS } from '#views/playground/presets.ts';
import { answersTo } from '../support/answers.ts';
import { handInOf } from '../support/hand-ins.ts';
import { graded } from '../support/learner.ts';

const assignment = {
  version: 1,
  title: 'Week 1',
  chapters: [],
  exercises: ['slot-capacity', 'name-the-phase'],
};
const challengeFrom = (scenario) => finish(challengeSteps(scenario));
const totals = ({ assignments: [{ learners }] }) =>
  learners.map(({ name, first, best }) => [name, first, best]);

test('version 1: first and best scores; nothing after a solution; one row for a duplicate, however the name is spelt', async () => {
  const book = await graded(
    await handInOf(assignment, 'Ana', ['wrong', 'right']),
    await handInOf(assignment, 'Bo', ['solution', 'right']),
    await handInOf(assignment, 'Zoë  Li', ['right'], 9),
    await handInOf(assignment, 'zoe\u0308 li', ['right'], 2),
  );
  expect(totals(book)).toEqual([
    ['Ana', 0, 2],
    ['Bo', 0, 0],
    ['Zoë  Li', 2, 2],
  ]);
  expect([book.notes.length, book.assignments[0].mistakes.length]).toEqual([1, 2]);
});

test('scores in the file are ignored, borrowed answers are named, and a changed exercise is flagged', async () => {
  const [wrong, right] = await Promise.all(
    ['wrong', 'right'].map((move) => handInOf(assignment, move, [move])),
  );
  const withEvents = (handIn, name, change) => ({
    ...handIn,
    name,
    events: handIn.events.map((event, i) => ({ ...event, ...change(i) })),
  });
  const book = await graded(
    withEvents(wrong, 'wrong', () => ({ right: true, credit: 1 })),
    withEvents(right, 'right', (i) => (i ? {} : { fingerprint: 1 })),
    { ...right, name: 'Borrower' },
    { ...right, version: 3 },
    '{"for',
  );
  expect(book.assignments[0].learners).toMatchObject([
    { best: 1, outOf: 1, changed: ['slot-capacity'] },
    { best: 0, outOf: 2 },
  ]);
  expect(book.bad.map(({ problem }) => problem)).toEqual([
    expect.stringContaining('not for the numbers'),
    expect.stringContaining('newer'),
    expect.stringContaining('not valid JSON'),
  ]);
});

test('a version 1 hand-in opens whole, and still deals the same numbers', async () => {
  expect(totals(await graded(readFileSync('test/fixtures/hand-in-v1.json', 'utf8')))).toEqual([
    ['Zoë', 0, 1],
  ]);
});

test('a team’s exercise is solvable, not already solved, and graded from the hand-in alone', async () => {
  const { scenario } = PRESET_LABS['The support bot'];
  const own = {
    ...assignment,
    exercises: [],
    challenge: JSON.parse(JSON.stringify(challengeFrom(scenario))),
  };
  const { variant, question } = deal(await loadExercise(itemsOf(own, 'Ana')[0].load), 1);
  for (const answer of answersTo(variant, question.form).wrong)
    expect(grade(variant, answer).status).toBe('wrong');
  expect(totals(await graded(await handInOf(own, 'Ana', ['right'])))).toEqual([['Ana', 1, 1]]);
  expect(() =>
    challengeFrom({ ...scenario, traffic: { ...scenario.traffic, seconds: 5 }, targets: { e2eMs: 10 } }),
  ).toThrow('No set-up');
  expect(() => challengeFrom({ ...scenario, targets: { e2eMs: 1e8 } })).toThrow('nothing to solve');
});

test('the bank covers 25 questions with graded drills, and most of it is not multiple choice', async () => {
  expect(QUESTIONS).toHaveLength(25);
  expect(QUESTIONS.flatMap(({ exercises }) => exercises).filter((id) => !EXERCISE_IDS.includes(id))).toEqual(
    [],
  );
  const kinds = await Promise.all(
    EXERCISE_IDS.map(async (id) => deal(await loadExercise(id), 1).variant.kind),
  );
  expect(kinds.filter((kind) => kind === 'choose').length).toBeLessThan(kinds.length / 2);
});

test('every interview question can be answered, and follow-ups depend on the answers', async () => {
  for (const id of STAGES.flatMap(({ first, ifRight, ifWrong }) => [first, ifRight, ifWrong])) {
    const { variant, question } = deal(await loadExercise(id), 7);
    const { right, wrong } = answersTo(variant, question.form);
    expect(
      [right, ...wrong].map((answer) => grade(variant, answer).status === 'right'),
      id,
    ).toEqual([true, ...wrong.map(() => false)]);
  }
  expect(questionsAsked(() => undefined)).toHaveLength(1);
  expect(questionsAsked(() => true)[1]).not.toEqual(questionsAsked(() => false)[1]);
});

test('the workshop plans add up', () => {
  expect(WORKSHOPS.map((blocks) => blocks.reduce((sum, { minutes }) => sum + minutes, 0))).toEqual([
    60, 90, 180,
  ]);
});
