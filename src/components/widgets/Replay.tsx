import { max } from 'd3-array';
import { formatCount, formatMs, formatMsAgainst, formatRate } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { countAxis, durationAxis, logDurationAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Key } from '../charts/Key.tsx';
import { type Box, Boxes, Level, Line, type Point } from '../charts/marks.tsx';
import { DropZone } from '../controls/DropZone.tsx';
import { FileButton } from '../controls/FileButton.tsx';
import { Slider } from '../controls/Slider.tsx';
import { href } from '../layout/href.ts';
import { useView } from './use-view.ts';

const FLOOR_MS = 100;
const TARGETS_MS = [500, 1000, 1500, 2000, 3000, 4000, 5000, 10_000, 20_000, 60_000];

function verdict({
  params: { targetMs },
  frame: { sizing, unqueuedP99Ms, meanRate },
}: Shown<'replay'>): string {
  const target = formatMs(targetMs);
  if (!sizing) {
    return `No number of slots meets ${target}: with no waiting at all, long answers put p99 at ${formatMsAgainst(unqueuedP99Ms, targetMs)}, so cap the answers or loosen the target.`;
  }
  const { forMean, needed } = sizing;
  const needs = `This log needs ${formatCount(needed.slots, 'slot')} for a p99 of ${target} over its whole length, which lets a few short windows miss`;
  return forMean.slots >= needed.slots
    ? `${needs}; it is smooth enough that sizing for its mean of ${formatRate(meanRate)} would have worked.`
    : `${needs}; sizing for its mean of ${formatRate(meanRate)} buys ${forMean.slots}, and the rushes then take p99 to ${formatMsAgainst(forMean.p99Ms, targetMs)}.`;
}

export function Replay(opening: Shown<'replay'>) {
  const { params, frame, controls, set, bind, problem } = useView('replay', opening);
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
  const onFiles = ([file]: File[]) => set({ upload: { id: Date.now(), file } });
  const isReading = controls.upload !== params.upload;

  return (
    <Figure
      id="replay"
      title="Replay a request log"
      basis="Simulated: the log's times and lengths on the bot's slots"
      problem={problem}
      scenario={frame.scenario}
      caption={verdict({ params, frame })}
    >
      <DropZone onFiles={onFiles}>
        <FileButton label="Choose a CSV" accept=".csv,.tsv,.txt,.jsonl,text/csv" onFiles={onFiles} />
        <span>
          or drop one here. It needs a time, prompt tokens and output tokens, like{' '}
          <a href={href('/sample-requests.csv')} download>
            the sample
          </a>
          .
        </span>
      </DropZone>
      <p role="status" style={{ overflowWrap: 'anywhere' }}>
        {isReading ? (
          'Reading…'
        ) : (
          <>
            <b>{params.upload?.file.name ?? 'Synthetic sample'}:</b> {formatCount(frame.requests, 'request')}{' '}
            over {formatMs(frame.spanMs)}
            {frame.skipped > 0 &&
              `, leaving out ${formatCount(frame.skipped, 'row')} with no prompt or no answer`}
            .
          </>
        )}
      </p>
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
          {params.upload && (
            <button type="button" className="button" onClick={() => set({ upload: null })}>
              Back to the sample
            </button>
          )}
        </div>
      </div>
    </Figure>
  );
}
