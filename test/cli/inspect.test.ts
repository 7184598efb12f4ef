import { spawnSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { input } from '../support/reading.ts';

const command = (args, stdin) =>
  spawnSync(process.execPath, ['bin/latency-lab.js', ...args, '-'], { input: stdin, encoding: 'utf8' });
const json = (args, stdin) => JSON.parse(command([...args, '--json'], stdin).stdout);

test('the model that inspect gives runs in simulate', () => {
  const { model, paramsB } = json(['inspect'], input('04a-moe-without-intermediate-size.json'));
  expect(model.paramsB).toBe(paramsB);
  const scenario = {
    traffic: { kind: 'closed', concurrency: 2, requests: 4, promptTokens: 50, outputTokens: 5 },
    server: { kind: 'vllm', model, gpu: 'h200' },
  };
  expect(json(['simulate'], JSON.stringify(scenario)).completed).toBe(4);
});

test.each([
  [['--time-unit', 'ms'], { seconds: 2, promptTokens: { p50: 20 } }],
  [['--time-unit', 's', '--prompt', 'size'], { seconds: 2000, promptTokens: { p50: 2 } }],
  [['--prompt', 'size', '--output', 'output_tokens', '--time='], { seconds: null }],
])('inspect %j settles what it names', (flags, figures) => {
  const log = 'timestamp,size,prompt_tokens,output_tokens\n0,1,10,5\n2000,3,30,5';
  expect(json(['inspect', ...flags], log)).toMatchObject(figures);
});

test.each([
  [gzipSync('{}'), 'gzip'],
  [Buffer.from('\ufeff{}', 'utf16le'), 'UTF-16'],
  [`{"note": ${'['.repeat(10_000)}${']'.repeat(10_000)}}`, 'more than 100 deep'],
])('simulate names what is wrong with file %#', (stdin, cause) => {
  expect(command(['simulate'], stdin)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test('naming both lengths still finds the time', () => {
  const log = 'arrival_s,a,b\n0,10,5\n2,30,5';
  expect(json(['inspect', '--prompt', 'a', '--output', 'b'], log).seconds).toBe(2);
});
