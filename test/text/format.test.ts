import { expect, test } from 'vitest';
import { formatMs, formatMsAgainst } from '#text/format.ts';

const plain = (text) => text.replaceAll('\u00a0', ' ');

test.each([
  [4.79, '4.8 ms'],
  [812, '812 ms'],
  [999.7, '1 s'],
  [1812, '1.8 s'],
  [59_700, '1 min'],
  [78_000, '1 min 18 s'],
  [3_599_000, '1 h'],
  [5_100_000, '1 h 25 min'],
])('%d ms reads %s', (ms, text) => expect(plain(formatMs(ms))).toBe(text));

test('a near miss never reads as its target', () => {
  expect(plain(formatMsAgainst(2004, 2000))).toBe('2.004 s');
});
