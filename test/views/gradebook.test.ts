import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { commonMistakes } from '#views/class/common-mistakes.ts';
import { handInOf as versionOneHandIn } from '../support/hand-ins.ts';
import { assignmentOf, begun, browser, graded, totalsOf } from '../support/learner.ts';

const assignment = assignmentOf('slot-capacity', 'littles-law');

async function solving(learner, ...items) {
  for (const item of items) {
    const card = await learner.open(item);
    await card.answer(card.key());
  }
  return learner;
}
const noted = async (...handIns) =>
  (await graded(...handIns)).notes.map(({ file, note }) => `${file}: ${note}`);

test('two people with one name stay two, even with the same answers', async () => {
  const handIns = [
    (await solving(begun(assignment, 'Sam'), 0)).handIn(),
    (await solving(begun(assignment, 'Sam'), 0)).handIn(),
  ];
  expect(await totalsOf(...handIns)).toEqual([
    ['Sam', 1, 1],
    ['Sam', 1, 1],
  ]);
  expect(await noted(...handIns)).toEqual([expect.stringMatching(/^1.json: Graded apart from 0.json/)]);
});

test('in version 1, different work under one name is two people, and an empty file is left out by name', async () => {
  const handIns = await Promise.all(
    [['right'], ['wrong'], []].map((moves, i) => versionOneHandIn(assignment, 'Sam', moves, i)),
  );
  expect((await totalsOf(...handIns)).sort()).toEqual([
    ['Sam', 0, 0],
    ['Sam', 2, 2],
  ]);
  expect(await noted(...handIns)).toContainEqual(expect.stringMatching(/^2.json: Left out/));
});

test('a corrected name keeps the work, and both files make one row', async () => {
  const learner = await solving(begun(assignment, 'Smaantha'), 0);
  const before = learner.handIn(1);
  learner.rename('Samantha');
  expect(await totalsOf(learner.handIn(2), before)).toEqual([['Samantha', 1, 1]]);
  expect(await noted(learner.handIn(2), before)).toEqual([
    expect.stringMatching(/^1.json: Left out.*0.json.*Smaantha/),
    '0.json: “Samantha” began as “Smaantha”.',
  ]);
});

test('a later, emptier file never replaces a fuller one, and work on two devices is merged', async () => {
  const laptop = begun(assignment, 'Ana');
  const other = browser();
  other.store.merge(laptop.entries());
  const phone = other.assigned(assignment);
  await solving(laptop, 0);
  expect(await totalsOf(laptop.handIn(1), phone.handIn(2))).toEqual([['Ana', 1, 1]]);
  expect(await totalsOf(laptop.handIn(1), begun(assignment, 'Ana').handIn(2))).toEqual([['Ana', 1, 1]]);
  expect(await noted(laptop.handIn(1), begun(assignment, 'Ana').handIn(2))).toEqual([
    expect.stringMatching(/^1.json: Left out, since it has no work/),
  ]);
  await solving(phone, 1);
  expect(await totalsOf(laptop.handIn(1), phone.handIn(2))).toEqual([['Ana', 2, 2]]);
  expect(await noted(laptop.handIn(1), phone.handIn(2))).toEqual([
    expect.stringMatching(/^0.json: Merged with 1.json/),
  ]);
});

test('a second learner in one browser starts afresh, and the gradebook is told', async () => {
  const first = await solving(begun(assignment, 'Ana'), 0);
  const second = begun(assignment, 'Bo', first);
  expect(await totalsOf(second.handIn())).toEqual([['Bo', 0, 0]]);
  expect(await noted(second.handIn())).toEqual([expect.stringContaining('someone else in the same browser')]);
});

test.each([
  ['keyprint', 1],
  ['mark', 0],
  ['revision', 99],
  ['answer', 'no number'],
])('an attempt whose %s is not today’s is named as changed', async (field, value) => {
  const handIn = (await solving(begun(assignment, 'Ana'), 0, 1)).handIn();
  handIn.events[0][field] = value;
  expect((await graded(handIn)).assignments[0].learners).toMatchObject([
    { best: 1, outOf: 1, changed: ['slot-capacity'] },
  ]);
});

test('each assignment is reported under its title, and what was not tried is told from what was wrong', async () => {
  const learner = begun(assignment, 'Ana');
  await (await learner.open()).answer('123456');
  const { assignments, csv } = await graded(
    learner.handIn(),
    begun({ ...assignment, title: 'Week 2' }, 'Ana').handIn(),
  );
  expect(
    assignments.map(({ title, learners }) => [title, learners.map(({ untried }) => untried)]).sort(),
  ).toEqual([
    ['Week 1', [['littles-law']]],
    ['Week 2', [['slot-capacity', 'littles-law']]],
  ]);
  expect(csv).toContain('Ana,Week 1,0,0,2,0,0,0,0,,littles-law,');
});

test('a common mistake keeps the numbers that everyone was told', () => {
  const told = (slots) => `With ${slots} slots, p99 is too high by more than 5%.`;
  expect(commonMistakes([[told(4), told(4)], [told(16)], ['Other.']])).toEqual([
    { text: told('…'), count: 2 },
    { text: 'Other.', count: 1 },
  ]);
});

test('a right answer that did not count, because the browser had shown it to someone else, is named', async () => {
  const drill = assignmentOf('lunchtime');
  const first = begun(drill, 'Sam');
  await (await first.open()).reveal();
  const handIn = (await solving(begun(drill, 'Ana', first), 0)).handIn();
  expect(await noted(handIn)).toContainEqual(
    expect.stringContaining('“lunchtime” was right, but did not count'),
  );
  expect((await graded(handIn)).csv).toMatch(/,lunchtime,1\r\n$/);
});

test('a progress file is named as one', async () => {
  expect(
    (await graded({ format: 'latency-lab-progress', version: 2, entries: [] })).bad[0].problem,
  ).toContain('progress file');
});

test('a common mistake names the option that was chosen', async () => {
  const learner = begun(assignmentOf('name-the-phase', 'lunchtime'), 'Ana');
  const [choice, drill] = [await learner.open(0), await learner.open(1)];
  await choice.answer(choice.slip());
  await drill.answer({ ...drill.key(), cause: 'clocks' });
  const chosen = choice.question.form.options.find(({ id }) => id === choice.slip()).text;
  expect((await graded(learner.handIn())).assignments[0].mistakes.map(({ text }) => text)).toEqual([
    expect.stringContaining(`Chose: ${chosen}. That`),
    expect.stringContaining('Chose: One GPU is running slow. That'),
  ]);
});

test('two assignments with one title are told apart, on the page and in the CSV', async () => {
  const book = await graded(
    ...[assignment, assignmentOf('kv-bytes')].map((each) => begun(each, 'Ana').handIn()),
  );
  const titles = book.assignments.map(({ title }) => title);
  expect(new Set(titles).size).toBe(2);
  for (const title of titles) {
    expect(title).toMatch(/^Week 1 \(/);
    expect(book.csv).toContain(`Ana,${title},`);
  }
});

test('the CSV tells a solution opened from an exercise not tried, and counts others in the browser', async () => {
  const learner = await solving(begun(assignment, 'Ana'), 0);
  learner.begin('Bo');
  await (await learner.open(1)).reveal();
  const [row] = Papa.parse((await graded(learner.handIn())).csv, { header: true }).data;
  expect(row).toMatchObject({ 'not tried': 'slot-capacity', 'others in that browser': '1' });
});
