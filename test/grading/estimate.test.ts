import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { grade } from '#grading/grade.ts';

const asking = (value, unit, mistakes = []) => ({ kind: 'estimate', value, unit, tolerance: 0.05, mistakes });

test.each([
  [
    812,
    'ms',
    [
      '812',
      '0.8 s',
      '0,81 s',
      '812ms',
      '~812 MS',
      '12 + 800 ms',
      '12 ms + 0.8 s',
      '8*1.5 + 0.5 x 8 x 200',
      '8.12e2',
      '12 + 800 = 812',
      '12 + 800 =',
    ],
  ],
  [
    2.463,
    'requests/s',
    ['2/0.812', '2 ÷ 0.812 s', '2 / 812 ms', '2,46', '2.46/s', '2.5 QPS', '148 per minute', '2.46 req/s'],
  ],
  [1500, 'requests', ['1,500', '1 500', '1.5k']],
  [68.5, '%', ['68.5', '68%', '0.685']],
  [1.67, 'dollars', ['$1.67', '18 / 10.8']],
  [78, 's', ['1 min 18 s', '1.3 minutes', '78000 ms']],
  [85.9, 'GB', ['86 GB', '80 GiB', '86', '85,900 MB']],
  [327_680, 'bytes', ['327,680', '320 KiB', '328 kB', '2*80*8*128*2']],
])('%d %s can be typed in many ways', (value, unit, answers) => {
  for (const answer of answers) expect(grade(asking(value, unit), answer).status, answer).toBe('right');
});

test.each(['0.812', '812 s', '860', '770', '-812', '8120'])('%j is a wrong answer to 812 ms', (answer) => {
  expect(grade(asking(812, 'ms'), answer).status).toBe('wrong');
});

test.each(['', 'dunno', '812 GB', '(812', '1/0', '8 12', '812 or 900', '9'.repeat(300)])(
  '%j costs no attempt',
  (answer) => {
    expect(grade(asking(812, 'ms'), answer).status).toBe('unreadable');
  },
);

test('a comma that could mean either thing is asked about, not marked wrong', () => {
  expect(grade(asking(2.463, 'requests/s'), '2,463')).toMatchObject({
    status: 'unreadable',
    feedback: expect.stringContaining('comma'),
  });
});

test('a known wrong number gets the mistake behind it', () => {
  const question = asking(812, 'ms', [{ value: 12, feedback: 'That is only prefill.' }]);
  expect(grade(question, '0.012 s').feedback).toContain('That is only prefill.');
});

test('no text makes the grader throw', async () => {
  const pieces = fc.array(fc.constantFrom(...'0 1 9 . , ( ) + - * / x ms s GB k % e per'.split(' '), ' '));
  await fc.assert(
    fc.property(
      fc.oneof(
        fc.string(),
        pieces.map((parts) => parts.join('')),
      ),
      (text) => {
        expect(grade(asking(812, 'ms'), text).feedback).not.toMatch(/NaN|undefined/);
      },
    ),
    { numRuns: 2000 },
  );
});
