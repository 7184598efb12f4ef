// Jobs for the worker that read a file and say what the page may know of it: plain JSON, and never a trace's rows.
import type { Measurement } from '#advice/calibrate.ts';
import type { Symptoms } from '#engine/napkin/diagnosis.ts';
import type { Scenario } from '#engine/scenario.ts';
import { fittedLengths, fittedTraffic } from '#engine/traffic/fit.ts';
import type { TraceRow } from '#engine/traffic/schema.ts';
import { measurementsIn } from '#importers/benchmarks/measurements.ts';
import { inspect } from '#importers/inspect.ts';
import { howItWasRead } from '#importers/inspect-trace.ts';
import type { ModelConfig } from '#importers/models/model-config.ts';
import { type Imported, readFile } from '#importers/read-file.ts';
import { changeBetween } from '#importers/scrapes/change.ts';
import type { Scrape } from '#importers/scrapes/scrape.ts';
import { symptomsIn } from '#importers/scrapes/triage.ts';
import { type ColumnChoice, noColumnFor } from '#importers/trace-columns.ts';
import { ColumnsError, type Trace } from '#importers/trace-table.ts';
import { InputError } from '#text/input-error.ts';
import { keepTrace, type KeptTrace } from './kept-trace.ts';
import { withTrace } from './playground/apply-file.ts';
import type { Lab } from './playground/lab.ts';

const MOST_ROWS_IN_A_LAB = 1000;
const MOST_COLUMNS_OFFERED = 200;
const UNSAVED = 'This browser would not store the trace, so it lasts only until the page is reloaded.';

/** A table's columns, and the ones that were taken or are being chosen. */
export interface Mapping {
  header: string[];
  columns: ColumnChoice;
}

export interface Opened {
  title: string;
  table: string[][];
  notes: string[];
  /** Why a table could not be read with these columns. */
  problem?: string;
  mapping?: Mapping;
  trace?: KeptTrace;
  fitted?: ReturnType<typeof fittedTraffic>;
  lengths?: ReturnType<typeof fittedLengths>;
  model?: ModelConfig['model'];
  lab?: Lab;
  scrape?: Scrape;
  symptoms?: Partial<Symptoms>;
  measurements?: Measurement[];
}

const mappingOf = (header: string[], columns: ColumnChoice): Mapping => ({
  header: [...new Set(header.slice(0, MOST_COLUMNS_OFFERED))].filter((name) => name && name.length <= 100),
  columns,
});

const mappingIn = (trace: Trace) => mappingOf(trace.header, howItWasRead(trace).columns);

/** A table that other columns might suit is an answer, and any other fault is thrown. */
function refusalOf(error: unknown) {
  if (!(error instanceof ColumnsError)) throw error;
  return { problem: error.message, mapping: mappingOf(error.header, error.columns) };
}

async function keep(name: string, rows: TraceRow[]) {
  const { trace, isSaved } = await keepTrace(name, rows);
  return { trace, notes: isSaved ? [] : [UNSAVED] };
}

async function trafficIn(name: string, rows: TraceRow[]): Promise<Partial<Opened>> {
  if (rows.at(-1)![0] === 0) return { lengths: fittedLengths(rows) };
  const { trace, notes } = await keep(name, rows);
  if (rows.some((row) => row[4]))
    notes.push('A replay keeps the shared prefixes, and fitted traffic does not.');
  return { trace, notes, fitted: fittedTraffic(rows) };
}

async function labOf(name: string, scenario: Scenario): Promise<Partial<Opened>> {
  const { traffic } = scenario;
  if (traffic.kind !== 'trace' || traffic.requests.length <= MOST_ROWS_IN_A_LAB) return { lab: { scenario } };
  const { trace, notes } = await keep(name, traffic.requests);
  return { lab: withTrace({ scenario }, trace), notes };
}

/** What can be done with it. */
async function offersOf(name: string, imported: Imported): Promise<Partial<Opened>> {
  switch (imported.kind) {
    case 'trace':
      return { mapping: mappingIn(imported), ...(await trafficIn(name, imported.rows)) };
    case 'benchmark': {
      const traffic = imported.rows ? await trafficIn(name, imported.rows) : {};
      const { measurements, notes } = measurementsIn(imported.runs);
      return { ...traffic, measurements, notes: traffic.trace ? traffic.notes : notes };
    }
    case 'scrape':
      return { symptoms: symptomsIn(imported), scrape: imported.isChange ? undefined : imported };
    case 'model':
      return { model: imported.model };
    case 'scenario': {
      const offers = await labOf(name, imported.scenarios[0]);
      const several = imported.scenarios.length > 1 ? ['The playground opens the first of them.'] : [];
      return { ...offers, notes: [...several, ...(offers.notes ?? [])] };
    }
  }
}

async function describe(name: string, imported: Imported): Promise<Opened> {
  const { title, table, notes } = inspect(imported);
  const offers = await offersOf(name, imported);
  return { ...offers, title, table, notes: [...notes, ...(offers.notes ?? [])] };
}

export const open = (
  file: File,
  columns?: ColumnChoice,
  onProgress?: (share: number) => void,
): Promise<Opened> =>
  readFile(file, { columns, onProgress, leniency: { mustFit: false } }).then(
    (imported) => describe(file.name, imported),
    (error) => ({ title: '', table: [], notes: [], ...refusalOf(error) }),
  );

/** The change from the first of `others` that came from the same server, or else why the first did not. */
export async function change(newest: Scrape, others: Scrape[]): Promise<Opened | string> {
  const reasons: string[] = [];
  for (const other of others) {
    try {
      return await describe('', changeBetween(other, newest));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      reasons.push(error.message);
    }
  }
  return reasons[0];
}

export interface OpenedLog {
  mapping: Mapping;
  problem?: string;
  log?: KeptTrace & { notes: string[] };
}

/** For chapter 1's replay, which has no use for any other kind of file. */
export async function openLog(file: File, columns?: ColumnChoice): Promise<OpenedLog> {
  const imported = await readFile(file, { columns }).catch(refusalOf);
  if ('problem' in imported) return imported;
  if (imported.kind !== 'trace')
    throw new InputError(`That is a ${imported.kind}, not a request log. The playground can open it.`);
  const mapping = mappingIn(imported);
  if (!imported.time) return { mapping, problem: noColumnFor(['time']) };
  if (imported.rows.at(-1)![0] === 0)
    return { mapping, problem: 'Every request has the same time, so the log has no rate.' };
  const { trace, notes } = await keep(file.name, imported.rows);
  return { mapping, log: { ...trace, notes: [...howItWasRead(imported).notes, ...notes] } };
}
