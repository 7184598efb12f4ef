import { range } from 'd3-array';
import { BOT } from '#content/bot.ts';
import { SAMPLE_SCENARIO, sampleLog } from '#content/sample-log.ts';
import { withDefaults } from '#engine/defaults.ts';
import { randomStream } from '#engine/random.ts';
import { simulate } from '#engine/simulate.ts';
import { leastThatPasses } from '#engine/sizing.ts';
import { latenciesMs } from '#engine/stats/latencies.ts';
import { percentile } from '#engine/stats/percentile.ts';
import type { TraceRow } from '#engine/traffic/schema.ts';
import { InputError } from '#text/input-error.ts';

const MAX_WINDOWS = 180;
const WINDOWS_SECONDS = [1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600, 21_600, 86_400, 604_800];

/** `id` tells uploads apart, since a file loses its identity on the way to the worker. */
export const opening = { upload: null as { id: number; file: File } | null, targetMs: BOT.targetP99Ms };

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

async function openLog(file: File | undefined) {
  const { rows, skipped } = file
    ? await (await import('#importers/timed-trace.ts')).readTimedTrace(file)
    : { rows: sampleLog(), skipped: 0 };
  const spanMs = rows.at(-1)![0];
  if (spanMs === 0)
    throw new InputError(
      'Every request has the same time, so the log has no rate. It needs two different times at least.',
    );

  const windowSeconds = WINDOWS_SECONDS.find((seconds) => spanMs / 1000 / seconds <= MAX_WINDOWS)!;
  const counts = new Array<number>(Math.floor(spanMs / 1000 / windowSeconds) + 1).fill(0);
  for (const row of rows) counts[Math.floor(row[0] / 1000 / windowSeconds)]++;
  const facts = {
    requests: rows.length,
    skipped,
    spanMs,
    meanRate: rows.length / (spanMs / 1000),
    windowSeconds,
    counts,
  };
  return { facts, recorded: replayer(rows), stirred: replayer(atRandomTimes(rows, spanMs)) };
}

let latest: { id: number | undefined; log: Awaited<ReturnType<typeof openLog>> } | undefined;

export async function* frames({ upload, targetMs }: typeof opening) {
  if (!latest || latest.id !== upload?.id) latest = { id: upload?.id, log: await openLog(upload?.file) };
  const { facts, recorded, stirred } = latest.log;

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
  yield { ...facts, scenario: upload ? undefined : SAMPLE_SCENARIO, unqueuedP99Ms, sizing };
}
