import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { calibrate } from '#advice/calibrate.ts';
import { parseScenario } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';
import { summarize } from '#engine/stats/summary.ts';
import { keepTrace, MOST_KEPT, rowsOf } from '#views/kept-trace.ts';
import { change, open } from '#views/open-file.ts';
import { withFitted, withLengths, withServer, withTrace } from '#views/playground/apply-file.ts';
import { scenarioIn } from '#views/playground/lab.ts';
import { hasOutsideData, outsideFile } from '../support/outside-data.js';
import { fileOf, input } from '../support/reading.ts';
import { expectNear } from '../support/runs.ts';

const server = { kind: 'vllm', model: 'llama-3.1-8b', gpu: 'l40s' };
const settings = { maxTokens: 300, upstreamMs: 80 };
const lab = {
  scenario: {
    note: 'Mine',
    traffic: { kind: 'open', preset: 'chat', rate: 7, seconds: 40, ...settings },
    server: { ...server, replicas: 2, efficiency: { layerUs: 9 } },
    targets: { ttftMs: 700 },
  },
};
const opened = (content) => open(fileOf(content));

test('what a file offers leaves the other settings as they were', async () => {
  const { trace, fitted } = await opened(input('14a-characters-beside-tokens.csv'));
  const { lengths } = await opened('prompt_tokens,output_tokens\n100,10\n100,10');
  const labs = [withTrace(lab, trace), withFitted(lab, fitted), withLengths(lab, lengths)];
  const scenarios = await Promise.all(labs.map((each) => scenarioIn(JSON.parse(JSON.stringify(each)))));
  for (const scenario of scenarios) expect(scenario).toMatchObject({ ...lab.scenario, traffic: settings });
  expect(scenarios[0].traffic.requests).toHaveLength(6);
  expect(scenarios[2].traffic).toMatchObject({ rate: 7, seconds: 40 });
  expect(new Set(simulate(scenarios[2]).requests.promptTokens)).toEqual(new Set([100]));
});

test('a new model drops the old one’s calibration, and nothing else', async () => {
  const { model } = await opened(input('04a-moe-without-intermediate-size.json'));
  expect(withServer(lab, { model }).scenario).toEqual({
    ...lab.scenario,
    server: { ...server, replicas: 2, model },
  });
});

test('a scenario’s long trace is kept apart, as numbers', async () => {
  const requests = Array.from({ length: 2000 }, (_, i) => [i, 500, 5, `secret ${i % 2}`, 100]);
  const card = await opened({ server, traffic: { kind: 'trace', requests, ...settings } });
  expect(JSON.stringify(card).length).toBeLessThan(3000);
  // Two more push it out of memory, so that it is read back from the store.
  for (const name of 'ab') await keepTrace(name, [[0, 1, 1]]);
  expect((await scenarioIn(card.lab)).traffic).toMatchObject({
    requests: requests.map((row, i) => row.with(3, i % 2)),
    ...settings,
  });
});

test('the store drops the trace that was used longest ago, and says so', async () => {
  const keep = async (name) => (await keepTrace(name, [[0, 9, 9]])).trace;
  const [used, unused] = [await keep('used.csv'), await keep('unused.csv')];
  for (let i = 0; i < MOST_KEPT.traces; i++) {
    await keep('other.csv');
    if (i === 10) await rowsOf(used);
  }
  expect(await rowsOf(used)).toEqual([[0, 9, 9]]);
  await expect(rowsOf(unused)).rejects.toThrow('no longer holds the numbers from "unused.csv"');
});

test('a scrape pairs with the last one from its own server', async () => {
  const scrapeOf = async (model, requests) =>
    (await opened(`vllm:request_success_total{model_name="${model}"} ${requests}`)).scrape;
  const [newest, stranger, earlier] = await Promise.all([
    scrapeOf('a', 30),
    scrapeOf('b', 20),
    scrapeOf('a', 5),
  ]);
  expect((await change(newest, [stranger, earlier])).table).toContainEqual(['Requests finished', '25']);
  expect(await change(newest, [stranger])).toContain('different models');
});

describe('calibration', () => {
  const traffic = { kind: 'open', rate: 5, seconds: 20, promptTokens: 500, outputTokens: 100 };
  const { tpotMs, e2eMs } = summarize(simulate(parseScenario({ traffic, server })));
  const resultOf = (times, load = { request_rate: 5, max_concurrency: 256 }) => ({
    ...load,
    completed: 100,
    total_input_tokens: 50_000,
    total_output_tokens: 10_000,
    mean_e2el_ms: times * e2eMs.mean,
    mean_tpot_ms: times * tpotMs.mean,
  });
  const factorFor = async (result, on = server) => calibrate(on, (await opened(result)).measurements).factor;

  test('a cap that is never reached changes nothing, and nor does an earlier calibration', async () => {
    expectNear(await factorFor(resultOf(1)), 1, 0.01);
    expectNear(await factorFor(resultOf(1), { ...server, efficiency: { weightsShare: 0.2 } }), 1, 0.01);
  });

  test('a load that is not given is estimated closely enough', async () => {
    expectNear(await factorFor(resultOf(1, { request_throughput: 5 })), 1, 0.1);
  });

  test.each([
    [0.05, 'a smaller model'],
    [30, 'a larger model'],
  ])('a benchmark %d times as slow is refused as %s', async (times, cause) => {
    await expect(factorFor(resultOf(times, { max_concurrency: 4 }))).rejects.toThrow(cause);
  });

  test('it is not offered for a file that lacks what it needs', async () => {
    const { measurements, notes } = await opened(input('06-failures-only-as-a-difference.json'));
    expect(measurements).toEqual([]);
    expect(notes.at(-1)).toContain('lacks a mean TPOT');
  });

  test.skipIf(!hasOutsideData)(
    'a 1.5B model’s benchmark does not calibrate an 8B on the same card',
    async () => {
      const report = readFileSync(outsideFile('real-files/benchmarks/guidellm-0.6-synchronous.json'));
      await expect(factorFor(report)).rejects.toThrow('a smaller model');
    },
  );

  test.skipIf(!hasOutsideData)('AIPerf’s three exports of one run agree', async () => {
    const [fromJson, ...others] = await Promise.all(
      ['_aiperf.json', '_aiperf.csv', '.jsonl'].map((ending) =>
        factorFor(readFileSync(outsideFile(`real-files/benchmarks/aiperf-profile_export${ending}`))),
      ),
    );
    for (const factor of others) expectNear(factor, fromJson, 0.05);
  });
});
