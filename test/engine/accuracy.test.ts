import { median } from 'd3-array';
import { expect, test } from 'vitest';
import accuracy from '#content/accuracy.json';
import { nearestFit } from '#engine/hardware/efficiency.ts';
import { LONGEST_MEASURED_PROMPT_TOKENS, MEASURED } from '#engine/hardware/measured.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { fitAll, prepare } from '../../scripts/validate/fit.ts';
import { readMeasurements } from '../../scripts/validate/measurements.ts';
import { REAL_RUNS, replay } from '../../scripts/validate/replays.ts';
import { hasOutsideData, outsideFile } from '../support/outside-data.js';
import { expectNear, run } from '../support/runs.ts';

test('the engine still gives the published accuracy on the measurements in the summary', () => {
  const errors = accuracy.series.flatMap(
    ({ model, gpu, gpuCount, weights, promptTokens, outputTokens, points }) =>
      points.map(([concurrency, measuredMs]) => {
        const traffic = {
          kind: 'closed',
          concurrency,
          requests: 5 * concurrency,
          promptTokens,
          outputTokens,
        };
        const server = {
          kind: 'vllm',
          model,
          gpu,
          gpuCount,
          weights,
          kvCache: weights,
          maxSeqs: Math.max(256, concurrency),
          maxBatchedTokens: 2048,
        };
        return Math.abs(spreadOf(run(traffic, server), 'tpotMs').mean / measuredMs - 1);
      }),
  );
  expect(median(errors)).toBeLessThan(0.075);
  expect(accuracy.overall.median).toBeLessThan(0.075);
});

test('exactly the set-ups with rows are called measured', () => {
  const named = MEASURED.flatMap(([model, gpu, weights, counts]) =>
    counts.map((count) => `${model} ${gpu} ${weights} ${count}`),
  );
  expect(new Set(named)).toEqual(
    new Set(
      accuracy.series.map(({ model, gpu, weights, gpuCount }) => `${model} ${gpu} ${weights} ${gpuCount}`),
    ),
  );
  expect(LONGEST_MEASURED_PROMPT_TOKENS).toBe(
    Math.max(...accuracy.series.map(({ promptTokens }) => promptTokens)),
  );
});

test('the fit recovers constants from measurements that they made', () => {
  const truth = { ...nearestFit('hopper', 'bf16').efficiency, matmulShare: 0.45, sequenceUs: 50 };
  const rows = readMeasurements('test/fixtures/serving.csv').map((row) => {
    const tpotMs = spreadOf(
      simulate({ ...row.scenario, server: { ...row.scenario.server, efficiency: truth } }),
      'tpotMs',
    ).mean;
    return prepare({ ...row, tpotMs });
  });
  expect(rows).toHaveLength(8);
  const [{ efficiency }] = fitAll(rows);
  for (const row of rows) {
    expectNear(row.predictMs(truth), row.tpotMs, 1e-6);
    expectNear(row.predictMs(efficiency), row.tpotMs, 0.06);
  }
});

test.skipIf(!hasOutsideData)('the two real runs replay to the published figures', () => {
  expect(REAL_RUNS.map((settings) => replay(outsideFile('real-files/benchmarks'), settings))).toEqual(
    accuracy.replays,
  );
});
