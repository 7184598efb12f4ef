// The playground's one-off jobs in the worker: opening a file, and making one.
import { mean } from 'd3-array';
import type { Efficiency } from '#engine/hardware/efficiency.ts';
import { OUTCOME } from '#engine/fleet/outcome.ts';
import { parseScenario } from '#engine/scenario.ts';
import { deploymentOf } from '#engine/server/deployment.ts';
import { simulate } from '#engine/simulate.ts';
import { spreadOf } from '#engine/stats/latencies.ts';
import { FITTED_NOTE, fittedTraffic } from '#engine/traffic/fit.ts';
import { inspect } from '#importers/inspect.ts';
import { changeBetween, type Scrape } from '#importers/scrapes/scrape.ts';
import { symptomsIn } from '#importers/scrapes/triage.ts';
import { ColumnsError } from '#importers/trace-table.ts';
import { toCsv } from '#text/csv.ts';
import { InputError } from '#text/input-error.ts';
import { toFragment } from '#text/share-link.ts';
import type { Imported } from '#importers/read-file.ts';
import type { ColumnChoice } from '#importers/trace-columns.ts';
import { keepTrace } from '../kept-trace.ts';
import { type Lab, scenarioIn } from './lab.ts';

const FILES_KEPT = 4;

/** `id` tells uploads apart, since a file loses its identity on the way to the worker. */
export interface Upload {
  id: number;
  file: File;
  columns?: ColumnChoice;
}

const opened = new Map<number, Imported>();

export async function openUpload(
  { id, file, columns }: Upload,
  onProgress?: (share: number) => void,
): Promise<Imported> {
  const imported =
    opened.get(id) ??
    (await (await import('#importers/read-file.ts')).readFile(file, { columns, onProgress }));
  opened.delete(id);
  if (opened.set(id, imported).size > FILES_KEPT) opened.delete(opened.keys().next().value!);
  return imported;
}

/** What the page may know of a file: never a trace's rows. */
export async function open(upload: Upload, onProgress?: (share: number) => void) {
  try {
    const imported = await openUpload(upload, onProgress);
    const { title, table, notes } = inspect(imported);
    const rows = 'rows' in imported ? imported.rows : undefined;
    return {
      title,
      table,
      notes,
      header: imported.kind === 'trace' ? imported.header : undefined,
      trace: rows?.at(-1)![0] ? (await keepTrace(upload.file.name, rows)).trace : undefined,
      fitted: rows && fittedTraffic(rows),
      model: imported.kind === 'model' ? imported.model : undefined,
      scenario: imported.kind === 'scenario' ? parseScenario(imported.scenario) : undefined,
      symptoms: imported.kind === 'scrape' ? symptomsIn(imported) : undefined,
      canCalibrate: imported.kind === 'benchmark',
    };
  } catch (error) {
    if (error instanceof ColumnsError)
      return { title: error.message, table: [], notes: [], header: error.header };
    throw error;
  }
}

export async function change(...uploads: [Upload, Upload]) {
  const [first, second] = [await openUpload(uploads[0]), await openUpload(uploads[1])] as Scrape[];
  const scrape = changeBetween(first, second);
  const { title, table, notes } = inspect(scrape);
  return { title, table, notes, symptoms: symptomsIn(scrape) };
}

const slowedBy = (efficiency: Efficiency, factor: number) =>
  Object.fromEntries(
    Object.entries(efficiency).map(([name, value]) => [
      name,
      Number(
        (name.endsWith('Share') ? Math.max(0.001, Math.min(2, value / factor)) : value * factor).toPrecision(
          4,
        ),
      ),
    ]),
  );

/** One factor on every step, chosen so that simulated TPOT meets a benchmark's on average. */
export async function calibrate(lab: Lab, upload: Upload) {
  const [{ server }, benchmark] = [await scenarioIn(lab), await openUpload(upload)];
  if (server.kind === 'slots' || benchmark.kind !== 'benchmark')
    throw new InputError('Choose the model and GPU that the benchmark ran on first');
  const cases = benchmark.runs.flatMap(
    ({ concurrency, offeredRate, completed, meanPromptTokens, meanOutputTokens, tpotMs }) => {
      if (
        !tpotMs?.mean ||
        !meanPromptTokens ||
        !meanOutputTokens ||
        meanOutputTokens < 2 ||
        !(concurrency || offeredRate)
      )
        return [];
      const requests = Math.min(completed ?? 100, 5000);
      const lengths = {
        promptTokens: Math.round(meanPromptTokens),
        outputTokens: Math.round(meanOutputTokens),
      };
      const load = concurrency
        ? { kind: 'closed', concurrency, requests }
        : { kind: 'open', arrivals: 'even', rate: offeredRate, seconds: requests / offeredRate! };
      return {
        measuredMs: tpotMs.mean,
        traffic: benchmark.rows ? { kind: 'trace', requests: benchmark.rows } : { ...load, ...lengths },
      };
    },
  );
  if (cases.length === 0)
    throw new InputError(
      'Calibration needs a run’s mean TPOT, its lengths, and its concurrency or rate, and this file lacks one of them',
    );

  const predict = (efficiency: Partial<Efficiency>) =>
    cases.map(
      ({ traffic }) =>
        spreadOf(simulate(parseScenario({ traffic, server: { ...server, efficiency } })), 'tpotMs').mean,
    );
  const start = deploymentOf(server).efficiency;
  const beforeMs = predict(start);
  let [factor, afterMs] = [1, beforeMs];
  // On an open loop a slower step also makes a larger batch, so it closes in by half steps.
  for (let round = 0; round < 12; round++) {
    factor *= Math.exp(mean(cases, ({ measuredMs }, i) => Math.log(measuredMs / afterMs[i]))! / 2);
    afterMs = predict(slowedBy(start, factor));
  }
  return {
    efficiency: slowedBy(start, factor),
    factor,
    runs: cases.map(({ measuredMs }, i) => ({ measuredMs, beforeMs: beforeMs[i], afterMs: afterMs[i] })),
  };
}

export const check = async (scenario: unknown) => void parseScenario(scenario);

export const scenarioFile = async (lab: Lab) =>
  JSON.stringify(await scenarioIn(lab), null, lab.scenario.traffic.kind === 'trace' ? 0 : 2);

export async function fittedFragment(lab: Lab): Promise<string> {
  const scenario = await scenarioIn(lab);
  const { traffic } = scenario;
  if (traffic.kind !== 'trace') throw new InputError('This scenario is too long for a link. Share its file.');
  return toFragment(
    parseScenario({
      ...scenario,
      note: FITTED_NOTE,
      traffic: {
        ...fittedTraffic(traffic.requests),
        maxTokens: traffic.maxTokens,
        upstreamMs: traffic.upstreamMs,
      },
    }),
  );
}

export async function requestsCsv(lab: Lab): Promise<string> {
  const { requests, scenario } = simulate(await scenarioIn(lab));
  const { arrivalMs, promptTokens, outputTokens, outcome, startMs, firstTokenMs, finishMs } = requests;
  const names = Object.keys(OUTCOME);
  const rows = Array.from(arrivalMs, (sentMs, i) => [
    sentMs,
    promptTokens[i],
    outputTokens[i],
    names[outcome[i]],
    ...[startMs[i] - scenario.traffic.upstreamMs, firstTokenMs[i], finishMs[i]].map((ms) =>
      outcome[i] === OUTCOME.completed ? Number((ms - sentMs).toFixed(3)) : null,
    ),
  ]);
  return toCsv([
    ['arrival_ms', 'prompt_tokens', 'output_tokens', 'outcome', 'queue_ms', 'ttft_ms', 'e2e_ms'],
    ...rows,
  ]);
}
