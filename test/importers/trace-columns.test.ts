import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseScenario } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';
import { hasOutsideData, outsideFile } from '../support/outside-data.js';
import { input, inspected, lines, read } from '../support/reading.ts';

const TWO = [
  [0, 100, 10],
  [2000, 200, 20],
];

test.each([
  ['14a-characters-beside-tokens.csv', 'timestamp', '', ['prompt_length', 'response_length']],
  ['14b-context-length.csv', 'timestamp', '', ['model', 'context_length']],
  ['14c-duration-first.csv', 'timestamp', '', ['request_time_ms']],
  ['14d-failed-request.csv', 'timestamp', '', ['status']],
  ['14e-usage.jsonl', 'created', 'usage.', ['id']],
])('%s is read from the right columns, and names them', async (name, time, above, unusedColumns) => {
  const { figures, words } = await inspected(input(name));
  expect(figures).toMatchObject({
    requests: 6,
    seconds: 10,
    promptTokens: { p50: 1250 },
    outputTokens: { p50: 75 },
    skipped: name.includes('failed') ? 1 : 0,
    columns: { time, prompt: `${above}prompt_tokens`, output: `${above}completion_tokens` },
    unusedColumns,
  });
  for (const column of [time, `${above}prompt_tokens`, ...unusedColumns])
    expect(words).toContain(`"${column}"`);
  expect(words.includes('leaves out 1 row')).toBe(name.includes('failed'));
});

test('no order or choice of other columns changes what is read', async () => {
  const wanted = { timestamp: [1.7e9, 1.7e9 + 2], prompt_tokens: [100, 200], completion_tokens: [10, 20] };
  const decoys =
    'prompt_length response_length context_length context_tokens request_time_ms time_ms max_tokens total_tokens prompt output request_length decode_tokens'.split(
      ' ',
    );
  const order = (names) => fc.shuffledSubarray(names, { minLength: names.length });
  await fc.assert(
    fc.asyncProperty(
      fc.subarray(decoys).chain((some) => order([...some, ...Object.keys(wanted)])),
      async (header) => {
        const rows = [0, 1].map((row) => header.map((name) => wanted[name]?.[row] ?? 7 + row));
        const records = rows.map((cells) => Object.fromEntries(header.map((name, i) => [name, cells[i]])));
        expect((await read([header, ...rows].join('\n'))).rows).toEqual(TWO);
        expect((await read(lines(...records))).rows).toEqual(TWO);
      },
    ),
  );
});

test.each([
  ['time,context_length,output_tokens\n1700000000,8192,5', 'no column for prompt length'],
  ['request_time_ms,prompt_tokens,output_tokens\n212,5,5\n252,5,5', 'how long each request took'],
  [
    `time_ms,prompt_tokens,output_tokens\n${[9, 2, 8, 3, 7, 1].map((ms) => `${ms},5,5`).join('\n')}`,
    'how long each',
  ],
  ['arrival_s,prompt_tokens,input_tokens,output_tokens\n0,5,5,5\n1,5,9,5', 'they differ on line 3'],
  ['timestamp,prompt_tokens,output_tokens\n12,5,5', 'has no unit'],
  ['arrival_s,prompt_tokens,output_tokens\n,5,5\n1,5,5', 'Line 2 has no time'],
  ['arrival_s,prompt,output\n0,my secret plan,5', 'not text'],
  ['arrival_s,prompt_tokens,output_tokens\n0,5,5\n1,5', 'Line 3 ends before its "output_tokens"'],
  ['arrival_s,prompt_tokens,output_tokens\n0,5,5\n#VALUE!,5,5', 'Line 3: the time "#VALUE!"'],
  ['prompt_tokens,output_tokens\n5,5\n#N/A,5', 'Line 3: "prompt_tokens"'],
  ['arrival_s,prompt_tokens,output_tokens\n0,5,5\n#####,5,5', 'Line 3: the time'],
])('%j is refused, with its header for the chooser', async (text, cause) => {
  await expect(read(text)).rejects.toMatchObject({
    message: expect.stringContaining(cause),
    header: text.split('\n')[0].split(','),
  });
});

test('a choice settles only what it names', async () => {
  const text = 'timestamp,prompt_tokens,input_tokens,output_tokens\n5,1,100,10\n7,2,200,20';
  expect((await read(text, { columns: { prompt: 'input_tokens', timeUnit: 's' } })).rows).toEqual(TWO);
  await expect(read(text, { columns: { time: 'when' } })).rejects.toThrow('no column named "when"');
});

test('a row that opens with # is read, or counted as a comment', async () => {
  const text = 'user,arrival_s,prompt_tokens,output_tokens\n#N/A,0,100,10\n# lunch\n#12,2,200,20';
  expect(await read(text)).toMatchObject({ rows: TWO, comments: 1 });
  expect((await inspected(text)).words).toContain('1 line that a # marks');
});

test('a failed first request hides no field, and cached tokens that are counted apart are added', async () => {
  const usage = (input_tokens, cache_read_input_tokens, output_tokens) => ({
    input_tokens,
    cache_read_input_tokens,
    output_tokens,
  });
  const text = lines(
    { start_s: 0, response: null },
    { start_s: 1, response: { usage: usage(100, 0, 10) } },
    { start_s: 3, response: { usage: usage(30, 170, 20) } },
  );
  expect(await read(text)).toMatchObject({ rows: TWO, skipped: 1 });
});

test('200,000 blank lines above the header are passed over, and still counted', async () => {
  const text = `${'\n'.repeat(200_000)}arrival_s,prompt_tokens,output_tokens\n0,100,10\n2,200,20`;
  expect((await read(text)).rows).toEqual(TWO);
  await expect(read(`${text}\n3,x,5`)).rejects.toThrow('Line 200004');
});

describe('shared prefixes', () => {
  test('Qwen-Bailian counts seconds, and 16 tokens a block', async () => {
    const text = input('01-trace-seconds-with-hash-ids.jsonl');
    const { figures, words } = await inspected(text);
    expect(figures).toMatchObject({ seconds: 10, rate: 0.5, columns: { timeUnit: 's' } });
    expect(words).toMatch(/read as seconds.*16 tokens a block/);
    expect((await read(text)).rows.map((row) => row[4])).toEqual([16, 16, 16, 16, 16]);
  });

  test('hashes alone do not give a unit', async () => {
    const row = (timestamp) => ({ timestamp, input_length: 48, output_length: 5, hash_ids: [0, 1, 2] });
    await expect(read(lines(row(0), row(3)))).rejects.toThrow('has no unit');
    const long = (timestamp) => ({ ...row(timestamp), input_length: 1500 });
    await expect(read(lines(long(0), long(2.5)))).rejects.toThrow('has no unit');
  });

  const agentLog = (header) =>
    [
      header,
      'a,0,8000,50,0',
      'b,10,8000,50,0',
      'a,20,8200,50,8000',
      'a,30,8400,50,8200',
      'a,40,8000,50,0',
    ].join('\n');

  test('a turn skips the prefill that the log says was cached, and no other does', async () => {
    const { rows } = await read(agentLog('session_id,arrival_s,prompt_tokens,output_tokens,cached_tokens'));
    const { requests } = simulate(
      parseScenario({
        traffic: { kind: 'trace', requests: rows },
        server: { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'h100' },
      }),
    );
    const ttftsMs = Array.from(requests.firstTokenMs, (ms, i) => ms - requests.arrivalMs[i]);
    expect(ttftsMs.map((ms) => ms < ttftsMs[0] / 5)).toEqual([false, false, true, true, false]);
  });

  test.each([
    [
      'tenant,arrival_s,prompt_tokens,output_tokens,cached_tokens',
      /40% of prompt tokens were cached, but no session_id.*"tenant" is ignored/,
    ],
    [
      'session_id,arrival_s,prompt_tokens,output_tokens,priority',
      /"session_id" needs a cached_tokens.*"priority" is ignored/,
    ],
  ])('what cannot be used from %s is named', async (header, words) => {
    expect((await inspected(agentLog(header))).words).toMatch(words);
  });

  test.skipIf(!hasOutsideData)('real agent sessions keep nearly all of their reuse', async () => {
    const { rows, cachedShare } = await read(
      readFileSync(outsideFile('published/agent-sessions/agent-sessions.csv')),
    );
    const lastPrefix = new Map();
    let [found, all] = [0, 0];
    for (const [, prompt, , group, prefix] of rows) {
      all += prompt;
      if (group === undefined) continue;
      found += Math.min(prefix, lastPrefix.get(group) ?? 0);
      lastPrefix.set(group, prefix);
    }
    expect(found / all).toBeLessThanOrEqual(cachedShare);
    expect(found / all).toBeGreaterThan(0.9 * cachedShare);
  });
});

test('Bedrock’s cached tokens are part of the prompt', async () => {
  const row = (timestamp, cached, outputTokenCount) =>
    JSON.stringify({
      timestamp,
      input: { inputTokenCount: 20, cacheReadInputTokenCount: cached },
      output: { outputTokenCount },
    });
  expect(
    (await read(`${row('2026-03-14T10:00:00Z', 80, 10)}\n${row('2026-03-14T10:00:02Z', 180, 20)}`)).rows,
  ).toEqual(TWO);
});

test('a table of totals is refused, and a count of one a row is not', async () => {
  const table = (count) =>
    `start_time,num_model_requests,input_tokens,output_tokens\n1770000000,1,100,10\n1770000002,${count},200,20`;
  await expect(read(table(25))).rejects.toThrow('Line 3 adds up 25 requests');
  expect((await read(table(1))).rows).toEqual(TWO);
});

test.each([
  ' arrival_s | prompt_tokens | output_tokens\n-----+-----+-----\n 0 | 100 | 10\n 2 | 200 | 20\n(2 rows)\n',
  '| arrival_s | prompt_tokens | output_tokens |\n|:--|--:|---|\n| 0 | 100 | 10 |\n| 2 | 200 | 20 |\n',
  '+---+---+---+\n| arrival_s | prompt_tokens | output_tokens |\n+---+---+---+\n| 0 | 100 | 10 |\n| 2 | 200 | 20 |\n+---+---+---+\n2 rows in set (0.01 sec)',
])('the rules and count round a printed table are passed over: %j', async (text) => {
  expect((await read(text)).rows).toEqual(TWO);
});

test('a cached count that a log gives in several places is added once', async () => {
  const row = (timestamp, cached, outputTokenCount) => ({
    timestamp,
    output: {
      outputBodyJson: { usage: { cacheReadInputTokens: cached, cacheReadInputTokenCount: cached } },
      outputTokenCount,
    },
    input: { inputTokenCount: 15, cacheReadInputTokenCount: cached, cacheWriteInputTokenCount: 5 },
  });
  const log = lines(row('2026-03-14T10:00:00Z', 80, 10), row('2026-03-14T10:00:02Z', 180, 20));
  expect((await read(log)).rows).toEqual(TWO);
});

describe('a row that sums up others', () => {
  const requests = Array.from({ length: 24 }, (_, i) => [1000 * i, 1e6, 10]);
  /** With `row` after the first `place` requests. */
  const table = (place, row) =>
    [
      'arrival_ms,team,prompt_tokens,output_tokens',
      ...requests.map(([ms, ...lengths]) => `${ms},a,${lengths}`).toSpliced(place, 0, row),
    ].join('\n');

  test.each([
    [0, '0,Total,24000000,240'],
    [4, '3000,a Total,4000000,40'],
    [4, '3000,Subtotal a,4000000,40'],
    [4, ',,"4,000,000",40'],
    [24, '23000,Summe,24000000,240'],
    [24, '**Average**,,1000000.5,10'],
  ])('after %i, %s is left out, and its line is named', async (place, row) => {
    expect((await read(table(place, row))).rows).toEqual(requests);
    expect((await inspected(table(place, row))).words).toContain(
      `of totals or averages, on line ${place + 2}`,
    );
  });

  test('each subtotal starts the sums again', async () => {
    const text = table(4, '3000,a Total,4000000,40').replace('\n9000', '\n8000,b Total,5000000,50\n9000');
    expect((await read(text)).rows).toEqual(requests);
  });

  test.each(['3000,a,4000000,40', '3000,Total Wine,500,40'])('the request %s is kept', async (row) => {
    expect((await read(table(4, row))).rows).toHaveLength(25);
  });
});

test.each([
  ['more cached than input', (prompt) => ({ input_tokens: prompt - 80, cache_read_tokens: 80 })],
  [
    'a total that counts them apart',
    (prompt, answer) => ({
      input_tokens: prompt - 10,
      cache_creation_tokens: 10,
      total_tokens: prompt + answer,
    }),
  ],
  [
    'a total that does not',
    (prompt, answer) => ({
      input_tokens: prompt,
      cache_read_input_tokens: 80,
      total_tokens: prompt + answer,
    }),
  ],
  ['Anthropic’s names', (prompt) => ({ input_tokens: prompt - 10, cache_read_input_tokens: 10 })],
  [
    'OpenTelemetry’s names',
    (prompt) => ({ 'gen_ai.usage.input_tokens': prompt, 'gen_ai.usage.cache_read_input_tokens': 80 }),
  ],
  ['OpenAI’s name for the prompt', (prompt) => ({ prompt_tokens: prompt, cache_read_input_tokens: 80 })],
])('cached tokens are counted once, given %s', async (_, countsOf) => {
  const records = TWO.map(([arrival_ms, prompt, output_tokens]) => ({
    arrival_ms,
    output_tokens,
    ...countsOf(prompt, output_tokens),
  }));
  expect((await read(lines(...records))).rows).toEqual(TWO);
});

test('the timing that psql prints under a table is no request', async () => {
  const table = [
    'arrival_ms | prompt_tokens | output_tokens',
    '---+---+---',
    ...TWO.map((row) => row.join(' | ')),
  ];
  expect((await read([...table, '(2 rows)', '', 'Time: 4.211 ms'].join('\n'))).rows).toEqual(TWO);
});
