import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { grade } from '#grading/grade.ts';
import { describeTolerance } from '#grading/tolerance.ts';
import { readAmount } from '#grading/typed/read-amount.ts';
import { UNITS } from '#grading/units.ts';

const asking = (value, unit, tolerance = 0.05) => ({
  kind: 'estimate',
  value,
  unit,
  tolerance,
  mistakes: [],
});

describe('what a text comes to', () => {
  test.each([
    ['times', 0.25, ['0.5^2', '0.5²', '0.5**2', '2^-2', '2⁻²', '¼', 'sqrt(1/16)', '25 percent']],
    ['times', 1.5, ['1½', '1.5x', '1.5×', '1.5 times', '3 times 0.5', '[1 + 2] over 2', '50% of 3']],
    ['%', 30.77, ['400 of 1300', '400 out of 1,300', '400 s of 1300 s', '400 of (400 + 900)']],
    ['%', 35, ['70% of 50%', '0.7 of 0.5', '1/2 of 70%', '½ of 70%', '(7 ÷ 10) of 50%']],
    ['times', 512, ['2^3^2']],
    ['times', -4, ['-2^2']],
    ['times', 0.3679, ['e^-1', 'exp(-1)', 'e^{-1}']],
    ['tokens', 8e9, ['8 billion', '8B', '8bn', '8 × 10^9', '8×10⁹', '8e9', '8E9', '8,000M', '8_000_000_000']],
    ['tokens', 5.4e6, ['5.4M', '5.4m tokens', '5.400.000', "5'400'000", '5\u202f400\u202f000', '5.4 Mtok']],
    ['tokens', 1234.5, ['1,234.5', '1.234,5', '１２３４.５']],
    ['tokens', 500, ['40 ms × 200 TFLOP/s / (2 × 8B)', '40 ms * 200 TFLOPS / 16e9', '500-token']],
    [
      'ms',
      102.56,
      [
        '32 TFLOP / 312 TFLOP/s',
        '32 TFLOPs ÷ 312 TFLOPs',
        '32 tflop / 312 tflops',
        '32 teraflops / 0.312 PFLOP/s',
        '2 × 8 billion × 2,000 ÷ 312 TFLOP/s',
        '2 * 8B * 2k tokens / 312 TFLOPS',
        '32e12 / 312e12 s',
        '102560 µs',
      ],
    ],
    [
      'ms',
      20.96,
      [
        '1.048 GB / 400 Gb/s',
        '1.048 GB / 400 Gbps',
        '1.048 gb / 400 gbps',
        '1.048 GB / 50 GBps',
        '8.384 Gb / 400 Gbit/s',
        '1.048 gigabytes / 400 gigabits a second',
        '8,000 tokens × 131 kB a token ÷ 50 GB/s',
      ],
    ],
    ['ms', 12.751, ['26 GB ÷ 2,039 GB/s', '26 / 2.039', '13B × 2 bytes / 2.039 TB/s', '13B * 2 / 2039 GB/s']],
    ['ms', 60, ['(1,500 − 900) ÷ 10 ms', '(1500 - 900 ms) / 10', '(1.5 s – 900 ms) / 10', '0.060 s']],
    ['ms', 1300, ['1,300', '1,300 ms', '1.300 s', '1,3 s', 'approx. 1300']],
    ['ms', 16.77, ['(26 GB + 10 × 1,000 × 0.82 MB) / 2,039 GB/s', '1000 × 34.2 / 2039 ms']],
    ['ms', 43.125, ['43.125', '43.125 ms']],
    ['s', 270, ['4 min 30', '4m30s', '4 minutes 30 seconds', '4 minutes and 30 seconds', '4.5 min']],
    ['s', 5100, ['1 h 25', '1\u00a0h\u00a025\u00a0min', '5,100 s', '5,100']],
    [
      'requests',
      87,
      [
        '30(0.4+2.5)',
        '(30)(2.9)',
        '30 * 2.9s',
        '30 × 2900 ms',
        '30/s × 2.9',
        '30 QPS × (0.4 + 2.5 s)',
        '87 in flight',
      ],
    ],
    ['requests', 840, ['(12 − 5) × 120 s', '(12 - 5) * 2 min', '7 a second × 120 s']],
    ['replicas', 18, ['ceil(576 / 33)', 'floor(18.9)', 'ceil(0.1 × 3 × 60)']],
    ['tokens/s', 800, ['800 t/s', '800 tok/s', '800 tokens a second', '48k TPM', '1 / 1.25 ms']],
    ['requests/s', 2.143, ['2.143', '2.143 requests a second', '3 / 1.400', '3 ÷ 1,400 ms']],
    [
      'dollars',
      2.08,
      [
        '$2.08 per million tokens',
        '$2.08 a million',
        '$2.08/M tokens',
        '2.08 $/Mtok',
        '$2.08 per 1M output tokens',
        '$0.00208 per 1k tokens',
        'US$2.08',
        '208 cents',
        '208¢',
        '$18 / 8.654 million tokens',
        '$18 an hour / (2,404 tokens/s) × 1e6',
      ],
    ],
    [
      '%',
      68.5,
      [
        '68,5 percent',
        '68.5 per cent',
        '100 - 31.5%',
        '100% − 31.5',
        '1 − 31.5%',
        '1 - 0.315',
        '137/200 × 100%',
        '100 × 137 / 200 %',
      ],
    ],
    ['%', 30.77, ['400 / (400 + 900) %', '1 - 900 / 1300 %', '100 × 400 / (400 + 900)%', '20% / 65%']],
    ['%', 0.5, ['0.5%']],
    ['bytes', 327_680, ['320 KiB', '327.680 kB', '327680 B', '2*80*8*128*2B', '2,621,440 bits', '5 × 2^16']],
    ['GB', 0.984, ['1,200 × 0.82 MB', '984 mb', '7.872 Gb', '0.9164 GiB']],
    ['GB', 36, ['16 + 40 × 0.5 GB']],
  ])('in %s, %d', (unit, amount, texts) => {
    for (const text of texts) expect(readAmount(text, unit) / amount, text).toBeCloseTo(1, 3);
  });

  test('any sum comes to what JavaScript makes of it', async () => {
    const { sum } = fc.letrec((tie) => ({
      sum: fc.oneof(
        { maxDepth: 3 },
        fc.integer({ min: 1, max: 9999 }).map((tenths) => `${tenths / 10}`),
        fc.tuple(tie('sum'), fc.constantFrom('+', '-', '*', '/'), tie('sum')).map((parts) => parts.join(' ')),
        tie('sum').map((inner) => `(${inner})`),
        tie('sum').map((inner) => `((${inner}) ** 2)`),
      ),
    }));
    await fc.assert(
      fc.property(sum, (text) => {
        const expected = eval(text);
        fc.pre(Number.isFinite(expected) && Math.abs(expected) > 1e-6);
        expect(readAmount(`(${text})`, 'tokens') / expected).toBeCloseTo(1, 6);
      }),
      { numRuns: 500, seed: 1 },
    );
  });
});

describe('text with two meanings is asked about', () => {
  test.each([
    ['1.300 ms', 'ms', /Write 1300 or 1\.3,/],
    ['1.312', 'ms', /Write 1312 or 1\.3120,/],
    ['57.344', 'bytes', /point/],
    ['2,463', 'requests/s', /comma/],
    ['1,825 s', 's', /comma/],
    ['6 / 1,250 s', 'requests/s', /comma/],
    ['0,5 × 1,500', 'ms', /comma/],
    ['1.048 GB / 400 gb/s', 'ms', /bits or bytes/],
    ['2*8B*2000/312T', 'ms', /tera or tokens/],
    ['1.048 GB / 400 gigabit', 'ms', /\/s/],
    ['26 GB / 2039', 'ms', /every number its unit/],
    ['32 / 312 TFLOP/s', 'ms', /every number its unit/],
    ['12 + 0.8 s', 'ms', /Give each its unit/],
    ['800 + 10%', 'ms', /percentage of what/],
    ['6/2(1+2)', 'ms', /above the line/],
    ['4 M', 's', /minutes or for million/],
    ['1.048 GB × 8 / 400 Gb/s', 'ms', /converted for you/],
    ['1.048 GB / (400 Gbps / 8)', 'ms', /converted for you/],
    ['26 GB / 2,039 GB/s × 1,000', 'ms', /converted for you/],
    ['5 * 1000 / 650 ms', 'requests/s', /converted for you/],
    ['400 × 12.8 ms / 1000', 's', /converted for you/],
    ['4:30', 's', /hours or minutes/],
    ['800-900 ms', 'ms', /range/],
    ['800 ± 50', 'ms', /range/],
    ['87 s', 'requests', /do not convert/],
    ['18 / 10800000', 'dollars', /one token/],
  ])('%j in %s', (text, unit, question) => {
    expect(() => readAmount(text, unit)).toThrow(question);
  });

  const pieces = '1 2 300 463 0 . , ( ) + - * / ^ ² x ms s min GB Gb GiB kB B k M % e per tokens ceil'.split(
    ' ',
  );
  const texts = fc.oneof(
    fc.array(fc.constantFrom(...pieces, ' '), { maxLength: 7 }).map((parts) => parts.join('')),
    fc.stringMatching(/^[1-9]\d?[.,]\d{3}( ms| s| GB| kB|%)?$/),
  );
  const units = fc.constantFrom(...Object.keys(UNITS));

  test('whatever the key is, and no text passes for two different keys, but for a size in 1,000s or 1,024s', async () => {
    const keys = Array.from({ length: 300 }, (_, i) => 1.06 ** (i - 60));
    await fc.assert(
      fc.property(texts, units, (text, unit) => {
        const statuses = keys.map((key) => grade(asking(key, unit, 0.025), text).status);
        expect([0, keys.length]).toContain(statuses.filter((status) => status === 'unreadable').length);
        const readings = ['GB', 'bytes'].includes(unit) ? 2 : 1;
        expect(statuses.filter((status) => status === 'right').length).toBeLessThanOrEqual(readings);
      }),
      { numRuns: 150, seed: 1 },
    );
  });
});

test('bits are not bytes; a size counted in 1,024s passes, but GiB always means GiB', () => {
  expect(grade(asking(2.62, 'ms'), '1.048 GB / 400 Gb/s').status).toBe('wrong');
  expect(grade(asking(85.9, 'GB'), '80 GB').status).toBe('right');
  expect(grade(asking(131_072, 'bytes'), '0.125 MB').status).toBe('right');
  expect(grade(asking(131_072, 'bytes'), '122,000').status).toBe('wrong');
  expect(grade(asking(80, 'GB'), '80 GiB').status).toBe('wrong');
});

test.each([0.01, 0.025, 0.12])('the tolerance that is stated is the one applied: %d', (tolerance) => {
  const percent = parseFloat(describeTolerance({ tolerance, unit: 'ms' }).replace('within ', ''));
  const statusAt = (off) => grade(asking(10_000, 'ms', tolerance), `${10_000 + off}`).status;
  expect([-1, 1].map((sign) => statusAt(sign * 100 * percent))).toEqual(['right', 'right']);
  expect([-1, 1].map((sign) => statusAt(sign * (100 * percent + 1)))).toEqual(['wrong', 'wrong']);
});

test('a whole number is marked exactly, and a fraction is sent back to be rounded', () => {
  const statuses = ['17', '18', '19', '17.6', '3.5'].map(
    (text) => grade(asking(18, 'replicas', 0), text).status,
  );
  expect(statuses).toEqual(['wrong', 'right', 'wrong', 'unreadable', 'unreadable']);
});

test('an answer in seconds, where milliseconds were asked for, is told so', () => {
  expect(grade(asking(102.6, 'ms'), '2*8e9*2000/312e12').feedback).toContain('factor of 1,000');
});
