import { readFileSync } from 'node:fs';
import { quantile } from 'd3-array';
import { expect, test } from 'vitest';
import { hasOutsideData, outsideFile } from '../support/outside-data.js';
import { read } from '../support/reading.ts';

const HEADER = 'timestamp,prompt_tokens,output_tokens\n';

test.each([
  ['ISO times', `${HEADER}2024-05-13T09:00:00Z,1500,200\n2024-05-13T09:00:01.5Z,410,37`],
  ['zones', `${HEADER}2024-05-13 11:00:00+02:00,1500,200\n2024-05-13 09:00:01.500000+00:00,410,37`],
  ['Unix seconds', `${HEADER}1715590800,1500,200\n1715590801.5,410,37`],
  ['rows out of order', 'arrival_ms,input_length,output_length\n1600,410,37\n100,1500,200'],
  [
    'a spreadsheet’s habits',
    '\ufeffMonday log\r\n\r\nTime;Prompt Tokens;OUTPUT TOKENS\r\n13.05.2024 09:00:00;1.500;200\r\n;;\r\n13.05.2024 09:00:01,5;410;37\r\n',
  ],
  [
    'tabs and a twelve-hour clock',
    'date\ttime\tprompt\toutput\n5/13/24\t12:59:59 PM\t1500\t200\n5/13/24\t1:00:00.5 PM\t410\t37',
  ],
  [
    'prompt text beside its length',
    'arrival_s,prompt,prompt_tokens,output_tokens\n0,"a,\nb",1500,200\n1.5,c,410,37',
  ],
])('a log with %s reads like a clean one', async (_, text) => {
  expect((await read(text)).rows).toEqual([
    [0, 1500, 200],
    [1500, 410, 37],
  ]);
});

test('failed requests are counted and left out', async () => {
  expect(await read('arrival_s,prompt,output\n0,5,0\n1,5,5')).toMatchObject({
    rows: [[0, 5, 5]],
    skipped: 1,
  });
});

test.each([
  ['', 'empty'],
  ['time,prompt_tokens\n1,2', 'no column for answer length'],
  [HEADER, 'no request'],
  [`${HEADER}12,5,5`, 'has no unit'],
  [`${HEADER}01/02/2024 09:00:00,5,5\n02/02/2024 09:00:00,5,5`, 'day first or month first'],
  [`${HEADER}2024-05-13 09:00:00,5,5\n2024-05-13 09:00:01,many,5`, 'Line 3: "prompt_tokens"'],
  [`${HEADER}2024-05-13 09:00:00,1,500,5`, 'more cells than the header'],
  [`${HEADER}23:59:59,5,5\n00:00:01,5,5`, 'cross midnight'],
])('%j is refused with its cause', async (text, cause) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test.skipIf(!hasOutsideData).each([
  ['azure-2023-code.csv', 8819, 3435.948, 7436, 251.46],
  ['azure-2023-conv-first15000.csv', 15000, 2541.681, 4122, 599.01],
  ['azure-2024-conv-first5.csv', 5, 0.247, 1564.32, 101.36],
  ['burstgpt-first3.csv', 3, 113, 1074.7, 275.08],
  ['vidur-splitwise-conv.csv', 19366, 3501.722, 4142, 601],
])('the public trace %s gives its known figures', async (name, count, seconds, promptP99, outputP99) => {
  const { rows } = await read(readFileSync(outsideFile(`real-files/traces/${name}`)));
  expect(rows).toHaveLength(count);
  expect(rows.at(-1)[0] / 1000).toBeCloseTo(seconds, 2);
  expect(quantile(rows, 0.99, (row) => row[1])).toBeCloseTo(promptP99, 1);
  expect(quantile(rows, 0.99, (row) => row[2])).toBeCloseTo(outputP99, 1);
});
