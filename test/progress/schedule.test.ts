import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import type { Entry } from '#progress/entry.ts';
import { memoryOf, nextQuestion, practiceOrder } from '#progress/schedule.ts';

afterEach(() => vi.unstubAllEnvs());

/** On the clock of whatever time zone is set. */
const at = (day: number, hour = 12) => new Date(2027, 2, day, hour).getTime();

let seeds = 1;
function tried(id: string, atMs: number, right = true, more: Partial<Entry> = {}) {
  const seed = ++seeds;
  const exercise = `practice/${id}`;
  return {
    version: 2,
    key: `${seed}`,
    kind: 'attempt',
    exercise,
    revision: 1,
    seed,
    atMs,
    right,
    answer: '',
    ...more,
  } as Entry;
}
const daysRight = (...entries: Entry[]) => memoryOf(entries, 'x').daysRight;

// Clocks in New York go forward on the 14th.
test.for(['UTC', 'Pacific/Auckland', 'America/New_York'])('days are the learner’s own, in %s', (zone) => {
  vi.stubEnv('TZ', zone);
  expect(
    memoryOf(
      [4, 5, 6].map((day) => tried('x', at(day))),
      'x',
    ).mastery,
  ).toBe(1);
  expect(daysRight(tried('x', at(4, 1)), tried('x', at(4, 22)))).toBe(1);
  expect(daysRight(tried('x', at(13, 23)), tried('x', at(14, 0)), tried('x', at(15, 0)))).toBe(3);
  const reasonAt = (nowMs: number) => practiceOrder([tried('x', at(4, 23))], ['x'], nowMs)[0].reason;
  expect([reasonAt(at(4, 23)), reasonAt(at(5, 0))]).toEqual(['early', 'due']);
});

test('a chapter’s answers count with those in practice', () => {
  expect(daysRight(tried('x', at(4), true, { exercise: 'x' }), tried('x', at(5)))).toBe(2);
});

test('a miss or a look at the solution starts the count again, and a second try adds nothing', () => {
  const before = [tried('x', at(4)), tried('x', at(5))];
  expect(
    daysRight(...before, tried('x', at(6), false, { seed: 0 }), tried('x', at(6), true, { seed: 0 })),
  ).toBe(0);
  expect(daysRight(...before, tried('x', at(6), true, { kind: 'solution' }))).toBe(0);
  expect(daysRight(...before, tried('x', at(6), false), tried('x', at(6)))).toBe(1);
});

test('a spoken answer already shown counts only from memory, on a later day', () => {
  const solution = tried('x', at(4, 9), true, { kind: 'solution' });
  const spoken = { answer: { note: 'Said.', ticked: [0] }, terms: { worth: 0, isFresh: false } };
  expect(daysRight(solution, tried('x', at(4, 10), true, spoken))).toBe(0);
  expect(daysRight(solution, tried('x', at(5), true, spoken))).toBe(1);
});

test('a lucky guess after a miss, or a repeat of a revealed answer, counts for no day', () => {
  const miss = tried('x', at(4, 9), false);
  const right = (day: number, worth: number, isFresh: boolean) =>
    tried('x', at(day), true, { terms: { worth, isFresh } });
  expect(daysRight(miss, right(4, 0, true))).toBe(0);
  expect(daysRight(miss, right(4, 0, true), right(4, 1, true))).toBe(1);
  expect(daysRight(miss, ...[5, 6, 7].map((day) => right(day, 0, false)))).toBe(0);
});

test('misses come first, then what is due, then what is new', () => {
  const entries = [
    tried('known', at(1)),
    tried('due', at(1)),
    tried('known', at(2)),
    tried('missed', at(2), false),
  ];
  expect(practiceOrder(entries, ['known', 'new', 'due', 'missed'], at(3)).map(({ id }) => id)).toEqual([
    'missed',
    'due',
    'new',
    'known',
  ]);
});

test('carrying on goes through every question before any comes again, answered or passed over', async () => {
  await fc.assert(
    fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 12 }), (isAnswered) => {
      const ids = isAnswered.map((_, i) => `q${i}`);
      const entries = ids.map((id, i) => tried(id, at(4) + i));
      const asked: string[] = [];
      for (let turn = 0; turn < 2 * ids.length; turn++) {
        const nowMs = at(4, 13) + turn;
        const { id } = nextQuestion(entries, ids, asked, nowMs);
        entries.push(tried(id, nowMs, true, isAnswered[ids.indexOf(id)] ? {} : { kind: 'deal' }));
        asked.push(id);
      }
      expect(asked).toEqual([...ids, ...ids]);
    }),
  );
});

test('a miss comes back after three others', () => {
  const ids = ['a', 'b', 'c', 'd', 'e', 'f'];
  const [entries, asked] = [[] as Entry[], [] as string[]];
  for (let turn = 0; turn < 6; turn++) {
    const { id } = nextQuestion(entries, ids, asked, at(4) + turn);
    entries.push(tried(id, at(4) + turn, turn > 0));
    asked.push(id);
  }
  expect(asked.join('')).toBe('abcdae');
});
