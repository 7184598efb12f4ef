// AIPerf's and GenAI-Perf's CSV, and the same table in a box as they print it.
import Papa from 'papaparse';
import { InputError, quote } from '#text/input-error.ts';
import type { JsonObject } from '../json.ts';
import { DELIMITERS } from '../trace-csv.ts';
import { benchmarkOf, runFrom } from './aiperf.ts';
import type { Benchmark } from './benchmark.ts';

const STATISTIC_NAME = /^(avg|min|max|p\d+)[. ]+/;
const LABEL_COLUMNS = ['metric', 'statistic', 'config name'];
const USED = /latency|first_token|sequence_length|request_(count|throughput)/;

type Metrics = Record<string, JsonObject>;

function numberIn(cell: string, delimiter: string): number {
  const isDecimalComma =
    /,\d{1,2}$/.test(cell) || (delimiter === ';' && cell.lastIndexOf(',') > cell.lastIndexOf('.'));
  const plain = isDecimalComma ? cell.replaceAll('.', '').replace(',', '.') : cell.replaceAll(',', '');
  return Number(plain.replace(/[\s'’]/g, '') || NaN);
}

/** "p99 Time To First Token (ms)" is statistic p99 of time_to_first_token, in ms. */
function addCell(metrics: Metrics, label: string, statistic: string, cell: string, delimiter: string): void {
  const [name, unit] = label.replace(STATISTIC_NAME, '').split(/[()]/);
  const key = name.trim().replace(/\W+/g, '_');
  const value = numberIn(cell, delimiter);
  if (label.includes('…') || (USED.test(key) && cell.includes('…')))
    throw new InputError(
      'The terminal cut this table short with “…”. Give the CSV or JSON export, or print it in a wider window.',
    );
  if (Number.isNaN(value) && USED.test(key) && !/^(|-|n\/a)$/.test(cell))
    throw new InputError(`${quote(label)} holds something that is not a number.`);
  metrics[key] = { ...metrics[key], unit, [statistic]: value };
}

/** The lines of a box as rows of cells, with a label that was wrapped joined up again. */
function boxedRows(text: string): string[][] {
  const rows: string[][] = [];
  for (const line of text.split('\n')) {
    const [label, ...cells] = line
      .split(/[│┃]/)
      .slice(1, -1)
      .map((cell) => cell.trim());
    if (cells.some(Boolean)) rows.push([label, ...cells]);
    else if (label && rows.length > 0) rows.at(-1)![0] += ` ${label}`;
  }
  return rows;
}

const labelColumnOf = (cells: string[]) =>
  cells.length > 1 ? cells.findIndex((cell) => LABEL_COLUMNS.includes(cell)) : -1;

/** A sweep has a run on each row. Otherwise a row is a metric, and a metric met again starts the next run. */
function runsIn(rows: string[][], delimiter: string): Metrics[] {
  const runs = new Map<string | number, Metrics>();
  const labels = new Set<string>();
  let [header, table]: [string[], number] = [[], 0];
  for (const cells of rows) {
    if (labelColumnOf(cells) >= 0) header = cells;
    const labelColumn = labelColumnOf(header);
    const label = cells[labelColumn];
    if (cells === header || !label || label.startsWith('#') || cells.filter(Boolean).length < 2) continue;
    const isSweep = header[labelColumn] === 'config name';
    if (!isSweep && USED.test(label.replaceAll(' ', '_')) && labels.has(label)) {
      labels.clear();
      table++;
    }
    labels.add(label);
    const run = isSweep ? label : table;
    const metrics = runs.get(run) ?? runs.set(run, Object.create(null)).get(run)!;
    header.forEach((column, i) => {
      if (i === labelColumn) return;
      if (isSweep)
        addCell(metrics, column, STATISTIC_NAME.exec(column)?.[1] ?? 'avg', cells[i] ?? '', delimiter);
      else if (column === 'value' || STATISTIC_NAME.test(`${column} `))
        addCell(metrics, label, column === 'value' ? 'avg' : column, cells[i] ?? '', delimiter);
    });
  }
  return [...runs.values()];
}

/** Null if the text has neither tool's table. */
export function readAiperfTables(text: string): Benchmark | null {
  if (text.length > 5e6 || !/time[ _]to[ _]first|request[ _]latency/i.test(text)) return null;
  const plain = text.toLowerCase().replaceAll('_', ' ');
  for (const delimiter of ['│', ...DELIMITERS]) {
    const rows =
      delimiter === '│'
        ? boxedRows(plain)
        : Papa.parse<string[]>(plain, { delimiter }).data.map((cells) => cells.map((cell) => cell.trim()));
    const first = rows.find((cells) => labelColumnOf(cells) >= 0);
    if (!first) continue;
    const runs = runsIn(rows, delimiter);
    if (runs.length === 0) throw new InputError('The table has a header and no rows.');
    return benchmarkOf(
      first.includes('metric') ? 'AIPerf' : 'GenAI-Perf',
      runs.map((metrics) =>
        runFrom(metrics, { concurrency: metrics.concurrency?.avg, rate: metrics.request_rate?.avg }),
      ),
    );
  }
  return null;
}
