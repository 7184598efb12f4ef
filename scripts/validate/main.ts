// Fits the step-time constants and scores them, leaving one series out at a time.
import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { group, median, quantile } from 'd3-array';
import { nearestFit } from '#engine/hardware/efficiency.ts';
import { GPUS, type GpuId } from '#engine/hardware/gpus.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { formatPercent } from '#text/format.ts';
import { fitAll, prepare } from './fit.ts';
import { readMeasurements } from './measurements.ts';
import { REAL_RUNS, replay } from './replays.ts';

const { values, positionals } = parseArgs({
  options: { runs: { type: 'string' }, write: { type: 'boolean' } },
  allowPositionals: true,
});
const csvPath = [
  `${positionals[0]}/published/serving.csv`,
  `${positionals[0]}/serving.csv`,
  positionals[0] ?? '',
].find(existsSync);
const measurements = csvPath ? readMeasurements(csvPath) : [];
if (!csvPath || measurements.length === 0) {
  console.error(
    'usage: npm run validate -- SERVING.csv [--runs FOLDER] [--write] (the columns are in docs/accuracy.md)',
  );
  process.exit(2);
}

const rows = measurements.map(prepare);
const series = [...group(rows, (row) => row.series).values()].map((heldOut) => {
  const fits = fitAll(rows.filter((row) => !heldOut.includes(row)));
  const { efficiency } = nearestFit(heldOut[0].family, heldOut[0].arithmetic, fits);
  return heldOut.map((row) => {
    const run = simulate({ ...row.scenario, server: { ...row.scenario.server, efficiency } });
    const predictedMs = spreadOf(run, 'tpotMs').mean;
    return { ...row, predictedMs, error: Math.abs(predictedMs / row.tpotMs - 1) };
  });
});
const scored = series.flat();
type Scored = (typeof scored)[number];

const rounded = (value: number) => Number(value.toPrecision(3));
const errorOf = (some: Scored[]) => ({
  rows: some.length,
  median: rounded(median(some, (row) => row.error)!),
  p90: rounded(quantile(some, 0.9, (row) => row.error)!),
});
const errorBy = (name: (row: Scored) => string, from = scored) =>
  [...group(from, name)].map(([label, some]) => ({ label, ...errorOf(some) }));
const loadBand = ({ concurrency }: Scored) =>
  ['1 to 8', '9 to 32', '33 to 128', 'over 128'][
    [8, 32, 128, Infinity].findIndex((top) => concurrency <= top)
  ];

const fits = fitAll(rows).map((fit) => ({
  ...fit,
  efficiency: Object.fromEntries(
    Object.entries(fit.efficiency).map(([name, value]) => [name, rounded(value)]),
  ) as unknown as typeof fit.efficiency,
}));
const runsFolder = values.runs ?? join(dirname(csvPath), '../real-files/benchmarks');
const replays = existsSync(runsFolder)
  ? REAL_RUNS.map((settings) =>
      replay(runsFolder, settings, nearestFit(GPUS[settings.gpu as GpuId].family, 'bf16', fits).efficiency),
    )
  : [];

const summary = {
  overall: { ...errorOf(scored), series: series.length },
  byGpu: errorBy(({ scenario: { server } }) => `${server.gpu} ${server.weights}`),
  byLoad: errorBy(
    loadBand,
    scored.toSorted((a, b) => a.concurrency - b.concurrency),
  ),
  byEngine: errorBy((row) => row.engine),
  replays,
  series: series.map((some) => {
    const { source, engine, promptTokens, outputTokens, scenario } = some[0];
    const { model, gpu, gpuCount, weights } = scenario.server;
    // NVIDIA's figures carry no open licence, so only their error is kept.
    const points =
      source === 'nim' ? [] : some.map((row) => [row.concurrency, row.tpotMs, rounded(row.predictedMs)]);
    return {
      source,
      engine,
      model,
      gpu,
      gpuCount,
      weights,
      promptTokens,
      outputTokens,
      error: errorOf(some).median,
      points,
    };
  }),
};

console.log(`TPOT error over ${scored.length} rows in ${series.length} series, each left out of its own fit`);
for (const { label, rows: count, median: middle, p90 } of [
  { label: 'all', ...summary.overall },
  ...summary.byGpu,
  ...summary.byLoad,
  ...summary.byEngine,
]) {
  console.log(
    `  ${label.padEnd(14)} ${String(count).padStart(4)} rows   median ${formatPercent(middle, 1).padEnd(6)}  p90 ${formatPercent(p90, 1)}`,
  );
}
if (replays.length === 0)
  console.log('The two real runs were not found, so they were not replayed: give their folder with --runs');
for (const { gpu, ...metrics } of replays) {
  for (const [metric, { measured, predicted }] of Object.entries(metrics)) {
    console.log(
      `  ${gpu} median ${metric}: measured ${measured}, predicted ${predicted} (${formatPercent(predicted / measured - 1, 1)})`,
    );
  }
}

if (values.write) {
  writeFileSync('src/engine/hardware/fitted.json', `${JSON.stringify(fits, null, 2)}\n`);
  writeFileSync(
    'content/accuracy.json',
    `${JSON.stringify(summary).replaceAll('{"source"', '\n{"source"')}\n`,
  );
}
