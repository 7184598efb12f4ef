import { max } from 'd3-array';
import { lazy, Suspense, useState } from 'react';
import type { ColumnChoice } from '#importers/trace-columns.ts';
import { formatCount, formatMs, formatMsAgainst, formatRate } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import type { Mapping } from '#views/open-file.ts';
import { jobsOf } from '#worker/jobs.ts';
import { countAxis, durationAxis, logDurationAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Key } from '../charts/Key.tsx';
import { type Box, Boxes, Level, Line, type Point } from '../charts/marks.tsx';
import { DropZone } from '../controls/DropZone.tsx';
import { FileButton } from '../controls/FileButton.tsx';
import { Slider } from '../controls/Slider.tsx';
import { href } from '../layout/href.ts';
import { useFigure } from './use-figure.ts';

const ColumnChooser = lazy(async () => ({
  default: (await import('../playground/ColumnChooser.tsx')).ColumnChooser,
}));

const FLOOR_MS = 100;
const TARGETS_MS = [500, 1000, 1500, 2000, 3000, 4000, 5000, 10_000, 20_000, 60_000];

/** With fewer, a p99 rests on fewer than ten requests. */
const ENOUGH_REQUESTS = 1000;

/** The last file chosen, which is not the one replayed if it was refused. */
const LAST_FILE: { mapping: Mapping | null; refusal: string | null } = { mapping: null, refusal: null };

/** What is too long when even an empty server misses the target, and what to do about it. */
function blame({ prefillP99Ms, decodeP99Ms }: Shown<'replay'>['frame'], targetMs: number) {
  const [prompts, answers] = [prefillP99Ms > targetMs, decodeP99Ms > targetMs];
  if (prompts && answers) return ['long prompts and long answers', 'shorten both'];
  return prefillP99Ms > decodeP99Ms
    ? ['long prompts', 'shorten the prompts']
    : ['long answers', 'cap the answers'];
}

function verdict({ params: { targetMs }, frame }: Shown<'replay'>): string {
  const { sizing, unqueuedP99Ms, meanRate } = frame;
  const target = formatMs(targetMs);
  if (!sizing) {
    const [cause, remedy] = blame(frame, targetMs);
    return `No number of slots meets ${target}: with no waiting at all, ${cause} put p99 at ${formatMsAgainst(unqueuedP99Ms, targetMs)}, so ${remedy} or loosen the target.`;
  }
  const { forMean, needed } = sizing;
  const needs = `This log needs ${formatCount(needed.slots, 'slot')} for a p99 of ${target} over its whole length, which lets a few short windows miss`;
  return forMean.slots >= needed.slots
    ? `${needs}; it is smooth enough that sizing for its mean of ${formatRate(meanRate)} would have worked.`
    : `${needs}; sizing for its mean of ${formatRate(meanRate)} buys ${forMean.slots}, and the rushes then take p99 to ${formatMsAgainst(forMean.p99Ms, targetMs)}.`;
}

const doubtAbout = (requests: number) =>
  requests < ENOUGH_REQUESTS
    ? ` Do not size a server from this: with only ${formatCount(requests, 'request')}, p99 rests on ${requests <= 100 ? 'the slowest one or two' : 'fewer than ten'}.`
    : '';

export function Replay(opening: Shown<'replay'>) {
  const { params, frame, controls, set, bind, reset, problem } = useFigure('replay', opening, {
    local: LAST_FILE,
  });
  const [file, setFile] = useState<File>();
  const [isOpening, setOpening] = useState(false);
  const { sizing, counts, windowSeconds, meanRate } = frame;
  const windowMs = windowSeconds * 1000;
  const rates = counts.map((count) => count / windowSeconds);
  const x = durationAxis(counts.length * windowMs);
  const bars = (values: number[], from: number) =>
    values.map((value, i): Box => [i * windowMs, (i + 1) * windowMs, from, value]);
  const stairs = (values: number[]) =>
    bars(values, 0).flatMap(([from, to, , ms]): Point[] => [
      [from, ms],
      [to, ms],
    ]);
  async function read(chosen: File, columns?: ColumnChoice) {
    setOpening(true);
    try {
      const { log, mapping, problem: refusal } = await jobsOf('open').openLog(chosen, columns);
      setFile(chosen);
      set({ mapping, refusal: refusal ? `${chosen.name}: ${refusal}` : null, ...(log && { log }) });
    } catch (error) {
      set({ refusal: `${chosen.name}: ${(error as Error).message}` });
    }
    setOpening(false);
  }
  const onFiles = ([chosen]: File[]) => read(chosen);
  const isReading = isOpening || controls.log?.id !== params.log?.id;

  return (
    <Figure
      id="replay"
      title="Replay a request log"
      basis="Simulated: the log's times and lengths on the bot's slots"
      onReset={reset}
      scenario={frame.scenario}
      caption={verdict({ params, frame }) + doubtAbout(frame.requests)}
    >
      <DropZone onFiles={onFiles}>
        <FileButton label="Choose a CSV" accept=".csv,.tsv,.txt,.json,.jsonl,text/csv" onFiles={onFiles} />
        <span>
          or drop one here. It needs a time, prompt tokens and output tokens, like{' '}
          <a href={href('/sample-requests.csv')} download>
            the sample
          </a>
          .
        </span>
      </DropZone>
      {(controls.refusal ?? problem) && (
        <p className="problem" role="alert">
          {controls.refusal ?? problem}
        </p>
      )}
      <p role="status" style={{ overflowWrap: 'anywhere' }}>
        {isReading ? (
          'Reading…'
        ) : (
          <>
            <b>{params.log?.name ?? 'Synthetic sample'}:</b> {formatCount(frame.requests, 'request')} over{' '}
            {formatMs(frame.spanMs)}. {params.log?.notes.join(' ')}
          </>
        )}
      </p>
      {controls.mapping && (
        <Suspense>
          <ColumnChooser
            mapping={controls.mapping}
            isOpen={controls.refusal !== null}
            file={file}
            onChange={(mapping) => set({ mapping })}
            onRead={read}
          />
        </Suspense>
      )}
      <Chart
        x={x}
        y={countAxis(max(rates)!, formatRate)}
        heightPx={110}
        hideXTicks={Boolean(sizing)}
        title={`Load in each ${formatMs(windowMs)}, peaking at ${formatRate(max(rates)!)}`}
        description="The log's request rate over time, against its mean."
      >
        <Boxes boxes={bars(rates, 0)} idea="muted" opacity={0.6} />
        <Level y={meanRate} label={`mean ${formatRate(meanRate)}`} />
      </Chart>
      {sizing && (
        <Chart
          x={x}
          y={logDurationAxis(FLOOR_MS, 2 * Math.max(params.targetMs, max(sizing.forMean.windowsP99Ms)!))}
          heightPx={160}
          title={
            <>
              p99 in each {formatMs(windowMs)} (log scale)
              <Key
                of={{
                  fail: `on ${formatCount(sizing.forMean.slots, 'slot')}, sized for the mean`,
                  muted: `on ${sizing.needed.slots}, sized by replay`,
                }}
              />
            </>
          }
          description="p99 latency over time on each number of slots."
        >
          <Line points={stairs(sizing.forMean.windowsP99Ms)} idea="fail" />
          <Boxes boxes={bars(sizing.needed.windowsP99Ms, FLOOR_MS)} idea="muted" opacity={0.7} />
          <Level y={params.targetMs} label={`${formatMs(params.targetMs)} target`} />
        </Chart>
      )}
      <div className="columns needs-script">
        <Slider label="p99 target" {...bind('targetMs')} stops={TARGETS_MS} format={formatMs} />
        <div>
          {params.log && (
            <button type="button" className="button" onClick={() => set({ log: null, ...LAST_FILE })}>
              Back to the sample
            </button>
          )}
        </div>
      </div>
    </Figure>
  );
}
