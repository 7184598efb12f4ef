import { range } from 'd3-array';
import { BOT } from '#content/bot.ts';
import { SAMPLE_SCENARIO, sampleLog } from '#content/sample-log.ts';
import { withDefaults } from '#engine/defaults.ts';
import { decodeRuleMs, prefillRuleMs } from '#engine/napkin/rules.ts';
import { randomStream } from '#engine/random.ts';
import { simulate } from '#engine/simulate.ts';
import { leastThatPasses } from '#engine/sizing.ts';
import { latenciesMs } from '#engine/stats/latencies.ts';
import { percentile } from '#engine/stats/percentile.ts';
import type { TraceRow } from '#engine/traffic/schema.ts';
import type { OpenedLog } from './open-file.ts';

const MAX_WINDOWS = 180;
const WINDOWS_SECONDS = [1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600, 21_600, 86_400, 604_800];

export const opening = { log: null as Required<OpenedLog>['log'] | null, targetMs: BOT.targetP99Ms };

/** The same requests at the same mean rate, with the rushes stirred out. */
function atRandomTimes(rows: TraceRow[], spanMs: number): TraceRow[] {
  const random = randomStream(1, 'arrivals');
  const timesMs = Float64Array.from(rows, () => random() * spanMs).sort();
  return rows.map((row, i) => [timesMs[i], row[1], row[2]]);
}

function replayer(rows: TraceRow[]) {
  // The importer has checked the rows, and checking a million again would take seconds.
  const totalsMs = (slots: number) =>
    latenciesMs(
      simulate(
        withDefaults({
          traffic: { kind: 'trace', requests: rows },
          server: { kind: 'slots', slots, paramsB: BOT.paramsB },
        }),
      ),
      'e2eMs',
    );
  const knownP99Ms = new Map<number, number>();
  const p99Ms = (slots: number) =>
    knownP99Ms.get(slots) ?? knownP99Ms.set(slots, percentile(totalsMs(slots), 99)).get(slots)!;
  return {
    totalsMs,
    p99Ms,
    slotsFor: (targetMs: number) => leastThatPasses(rows.length, (slots) => p99Ms(slots) <= targetMs)!,
  };
}

/** The p99 of one phase of the work, taken alone. */
const phaseP99Ms = (rows: TraceRow[], column: 1 | 2, rule: typeof prefillRuleMs) =>
  percentile(
    Float64Array.from(rows, (row) => rule(BOT.paramsB, row[column])),
    99,
  );

async function replayOf(log: typeof opening.log) {
  const rows = log ? await (await import('./kept-trace.ts')).rowsOf(log) : sampleLog();
  const spanMs = rows.at(-1)![0];
  const windowSeconds = WINDOWS_SECONDS.find((seconds) => spanMs / 1000 / seconds <= MAX_WINDOWS)!;
  const counts = new Array<number>(Math.floor(spanMs / 1000 / windowSeconds) + 1).fill(0);
  for (const row of rows) counts[Math.floor(row[0] / 1000 / windowSeconds)]++;
  const facts = {
    requests: rows.length,
    prefillP99Ms: phaseP99Ms(rows, 1, prefillRuleMs),
    decodeP99Ms: phaseP99Ms(rows, 2, decodeRuleMs),
    spanMs,
    meanRate: rows.length / (spanMs / 1000),
    windowSeconds,
    counts,
  };
  return { facts, recorded: replayer(rows), stirred: replayer(atRandomTimes(rows, spanMs)) };
}

let latest: { id: string | undefined; replay: Awaited<ReturnType<typeof replayOf>> } | undefined;

export async function* frames({ log, targetMs }: typeof opening) {
  if (!latest || latest.id !== log?.id) latest = { id: log?.id, replay: await replayOf(log) };
  const { facts, recorded, stirred } = latest.replay;

  const unqueuedP99Ms = recorded.p99Ms(facts.requests);

  const sizedAt = (slots: number) => {
    const totalsMs = recorded.totalsMs(slots);
    let end = 0;
    const windowsP99Ms = range(facts.counts.length).map((window) => {
      const inWindow = totalsMs.subarray(end, (end += facts.counts[window]));
      return inWindow.length > 0 ? Math.round(percentile(inWindow, 99)) : 0;
    });
    return { slots, p99Ms: recorded.p99Ms(slots), windowsP99Ms };
  };
  const sizing =
    unqueuedP99Ms > targetMs
      ? null
      : { forMean: sizedAt(stirred.slotsFor(targetMs)), needed: sizedAt(recorded.slotsFor(targetMs)) };
  yield { ...facts, scenario: log ? undefined : SAMPLE_SCENARIO, unqueuedP99Ms, sizing };
}
