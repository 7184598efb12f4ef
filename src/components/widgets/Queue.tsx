import { max, range } from 'd3-array';
import { formatCount, formatMs, formatRate } from '#text/format.ts';
import type { Shown } from '#views/index.ts';
import { linearAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { Key } from '../charts/Key.tsx';
import { type Box, Boxes, Upright } from '../charts/marks.tsx';
import { Playback } from '../controls/Playback.tsx';
import { Slider, steps } from '../controls/Slider.tsx';
import { UNPAUSED, usePlayback } from '../controls/use-playback.ts';
import { QueueStage } from './QueueStage.tsx';
import { useFigure } from './use-figure.ts';

const OPENING_MS = 8000;
const NINE_SECONDS = 9 * 3600;

const clockFace = (sinceNineMs: number) =>
  new Date(NINE_SECONDS * 1000 + sinceNineMs).toISOString().slice(12, 19);

export function Queue(opening: Shown<'queue'>) {
  const { params, frame, bind, problem, reset } = useFigure('queue', opening, { local: UNPAUSED });
  const { requests, nineMs, busyMs } = frame;
  const endMs = Math.max(nineMs + busyMs, requests.at(-1)!.finishMs);
  const { ref, ...playback } = usePlayback(bind('pausedAtMs'), endMs, OPENING_MS, { autoplay: true });

  const bars = (from: 'sentMs' | 'startMs', to: 'startMs' | 'finishMs', untilMs: number) =>
    requests.map((request, i): Box => [
      request[from],
      Math.min(request[to], untilMs),
      requests.length - i - 0.85,
      requests.length - i,
    ]);
  const longestWaitMs = max(requests, ({ sentMs, startMs }) => startMs - sentMs)!;
  const serviceMs = requests[0].finishMs - requests[0].startMs;
  const tickMs = endMs > 45_000 ? 20_000 : endMs > 20_000 ? 10_000 : 5000;

  return (
    <Figure
      onReset={reset}
      id="queue"
      ref={ref}
      title="Requests queueing for slots"
      basis={`Simulated: ${busyMs / 1000} seconds of rush, in real time`}
      problem={problem}
      scenario={frame.scenario}
      caption={`At ${formatRate(params.rate)} on ${formatCount(params.slots, 'slot')}, every request is served in ${formatMs(serviceMs)}, and ${longestWaitMs > 0 ? `the unluckiest waits ${formatMs(longestWaitMs)} for its turn` : 'nobody waits'}.`}
    >
      <div className="columns">
        <QueueStage requests={requests} slots={params.slots} timeMs={playback.timeMs} />
        <Chart
          x={linearAxis(0, endMs, range(nineMs, endMs, tickMs), (ms) => clockFace(ms - nineMs))}
          y={linearAxis(0, requests.length)}
          heightPx={190}
          title={
            <>
              One row per request
              <Key of={{ wait: 'wait', decode: 'service' }} />
            </>
          }
          description="Each request as a bar along the clock: first its wait, then its service."
        >
          <Boxes boxes={bars('sentMs', 'startMs', endMs)} idea="wait" opacity={0.22} />
          <Boxes boxes={bars('startMs', 'finishMs', endMs)} idea="decode" opacity={0.22} />
          <Boxes boxes={bars('sentMs', 'startMs', playback.timeMs)} idea="wait" />
          <Boxes boxes={bars('startMs', 'finishMs', playback.timeMs)} idea="decode" />
          <Upright x={playback.timeMs} label={clockFace(playback.timeMs - nineMs)} />
        </Chart>
      </div>
      <div className="columns needs-script">
        <Playback {...playback} />
        <div className="controls">
          <Slider label="Load from 9:00" {...bind('rate')} stops={steps(1, 8, 0.5)} format={formatRate} />
          <Slider label="Slots" {...bind('slots')} stops={steps(1, 8)} />
        </div>
      </div>
    </Figure>
  );
}
