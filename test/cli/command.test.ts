import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';

const command = (args, input) =>
  spawnSync('node', ['bin/latency-lab.js', ...args], { input, encoding: 'utf8' });

const traffic = { kind: 'open', rate: 6, seconds: 60, promptTokens: 1500, outputTokens: 200 };
const server = { kind: 'slots', slots: 2, paramsB: 8 };
const scenario = { version: 1, seed: 1, traffic, server };

test('simulate --json gives the documented fields, and an array for an array', () => {
  const result = JSON.parse(command(['simulate', '-', '--json'], JSON.stringify(scenario)).stdout);
  expect(result).toMatchObject({ rejected: 0, preemptions: 0 });
  expect(result.durationMs).toBeGreaterThan((result.completed / 2) * 812);
  for (const metric of ['queueMs', 'ttftMs', 'itlMs', 'tpotMs', 'e2eMs']) {
    expect(Object.keys(result[metric])).toEqual(['mean', 'p50', 'p95', 'p99', 'max']);
  }
  const both = command(['simulate', '-', '--json'], `\ufeff${JSON.stringify([scenario, scenario])}`);
  expect(JSON.parse(both.stdout)).toEqual([result, result]);
});

test('simulate prints a table that warns of a thin p99', () => {
  expect(command(['simulate', '-'], JSON.stringify(scenario)).stdout).toMatch(
    /^total .* min \d+ s\nThis p99 rests on/m,
  );
});

test.each([
  ['zero slots', { ...scenario, server: { ...server, slots: 0 } }, 'server.slots must be a whole number'],
  ['fractional slots', { ...scenario, server: { ...server, slots: 2.5 } }, 'not 2.5'],
  [
    'a misspelt field',
    { ...scenario, server: { kind: 'slots', slot: 2 } },
    'server.slot is not a known field',
  ],
  [
    'a negative rate',
    { ...scenario, traffic: { ...traffic, rate: -1 } },
    'traffic.rate must be a number above 0',
  ],
  [
    'a billion requests',
    { ...scenario, traffic: { ...traffic, rate: 1e6, seconds: 1000 } },
    '1,000,000,000 requests',
  ],
  ['a newer version', { ...scenario, version: 2, novelty: 1 }, 'version 2 is newer'],
  [
    'a bad row',
    {
      server,
      traffic: {
        kind: 'trace',
        requests: [
          [0, 1, 1],
          [5, 'x', 1],
        ],
      },
    },
    'traffic.requests[1][1]',
  ],
  ['a bad second scenario', [scenario, { server }], 'scenario 2: traffic is missing'],
  ['terminal codes in a name', { ...scenario, '\x1b[2J\n': 1 }, 'u001b[2J'],
  ['broken JSON', '{\n"traffic": {,}', 'not valid JSON at line 2'],
])('%s is refused in one line', (_, input, cause) => {
  const { status, stdout, stderr } = command(
    ['simulate', '-'],
    typeof input === 'string' ? input : JSON.stringify(input),
  );
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(cause);
  expect(stderr).toMatch(/^[^\n]+\n$/);
});

test.each([
  [['simulate', 'absent.json'], 'cannot read absent.json'],
  [['simulate', '-', '--jsn'], '--jsn'],
  [['simulat'], 'is not a command'],
  [['--port', 'eighty'], '--port must be'],
])('latency-lab %j exits 2', (args, cause) => {
  expect(command(args, '')).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test('the course is served on loopback, and a taken port is named', async () => {
  const child = spawn('node', ['bin/latency-lab.js', '--port', '0']);
  onTestFinished(() => void child.kill());
  const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(String(await once(child.stdout, 'data')));
  expect(await (await fetch(`${url}chapters/nine-am-cliff/`)).text()).toContain('data-widget="grid"');
  expect((await fetch(`${url}absent/`)).status).toBe(404);
  expect(command(['--port', port]).stderr).toContain(`port ${port} is in use`);
});
