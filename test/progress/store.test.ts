import { expect, test } from 'vitest';
import { readBackup, writeBackup } from '#progress/backup.ts';
import { deskOf, standingOf } from '#progress/standing.ts';
import { createProgressStore } from '#progress/store.ts';
import { memoryStorage } from '../support/memory-storage.ts';

const on = (seed) => ({ exercise: 'sum', revision: 1, seed });
const attempt = (right, seed = 1) => ({ kind: 'attempt', ...on(seed), answer: '4', right });
const open = (storage) => createProgressStore(() => storage);
const refuse = () => {
  throw new Error('refused');
};

test('two tabs that have not heard of each other both keep their entries', () => {
  const storage = memoryStorage();
  const tabs = [open(storage), open(storage)];
  tabs.forEach((tab) => tab.current());
  tabs.forEach((tab, i) => tab.record(attempt(false, i)));
  expect(open(storage).current().entries).toHaveLength(2);
});

test.each([
  ['blocked', refuse],
  ['full', () => ({ ...memoryStorage(), setItem: refuse })],
])('with %s storage, answers are kept for the page and the store says so', (_, openStorage) => {
  const store = createProgressStore(openStorage);
  store.record(attempt(true));
  expect(store.current()).toMatchObject({ cannotSave: true, entries: [{ right: true }] });
});

test('damaged and newer entries are counted and never overwritten, even by their own backup', () => {
  const storage = memoryStorage();
  open(storage).record(attempt(true));
  const { entries } = open(storage).current();
  storage.setItem(storage.key(0), '{"cut sh');
  storage.setItem('latency-lab:progress:later', '{"version":3}');
  const before = Object.fromEntries(storage.items);

  const store = open(storage);
  store.merge(entries);
  expect(store.current()).toMatchObject({ unreadable: 2, entries });
  expect(Object.fromEntries(storage.items)).toMatchObject(before);
});

test('erasing leaves other sites’ keys alone', () => {
  const storage = memoryStorage(new Map([['theirs', 'kept']]));
  open(storage).record(attempt(true));
  open(storage).erase();
  expect([...storage.items.keys()]).toEqual(['theirs']);
});

test('a backup restores everything, and importing it twice adds nothing', async () => {
  const [source, target] = [open(memoryStorage()), open(memoryStorage())];
  source.record(attempt(true));
  source.record({ kind: 'prediction', prediction: 'first', guess: null });
  const restored = await readBackup(new Blob([writeBackup(source.current().entries)]));
  expect([target.merge(restored), target.merge(restored)]).toEqual([2, 0]);
  expect(target.current().entries).toEqual(source.current().entries);
});

test('a version 1 file opens whole', async () => {
  const text = `{"format":"latency-lab-progress","version":1,"entries":[
    {"version":1,"key":"a","atMs":1,"kind":"prediction","prediction":"first-minute","guess":5000},
    {"version":1,"key":"b","atMs":2,"kind":"hint","exercise":"x","revision":1,"seed":1},
    {"version":1,"key":"c","atMs":3,"kind":"attempt","exercise":"x","revision":1,"seed":1,"answer":"2.5","right":true},
    {"version":1,"key":"d","atMs":4,"kind":"attempt","exercise":"y","revision":1,"seed":1,"answer":["a"],"right":false},
    {"version":1,"key":"e","atMs":5,"kind":"attempt","exercise":"z","revision":1,"seed":1,"answer":{"slots":3},"right":false}]}`;
  expect(await readBackup(new Blob([text]))).toEqual(JSON.parse(text).entries);
});

test.each([
  ['{"format":"latency-lab-pro', 'not a whole'],
  ['{"format":"latency-lab-progress","version":3}', 'newer'],
  ['{"format":"latency-lab-progress","version":1,"entries":[{}]}', 'damaged at entries.0'],
])('the backup %s is refused', async (text, cause) => {
  await expect(readBackup(new Blob([text]))).rejects.toThrow(cause);
});

test('a version 1 answer given after the solution scores nothing, until new numbers are dealt', () => {
  const entries = [{ kind: 'solution', ...on(1) }, attempt(true)];
  expect(standingOf(entries, 'sum').solved).toBe(false);
  entries.push({ kind: 'deal', ...on(2) }, attempt(true, 2));
  expect(standingOf(entries, 'sum')).toMatchObject({ attempts: 2, solved: true, firstTry: false });
  expect(deskOf(entries, 'sum', 1)).toMatchObject({ seed: 2, solutionShown: false });
});
