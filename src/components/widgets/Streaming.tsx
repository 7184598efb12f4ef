import { formatMs } from '#text/format.ts';
import { durationAxis, linearAxis } from '../charts/axes.ts';
import { Chart } from '../charts/Chart.tsx';
import { Figure } from '../charts/Figure.tsx';
import { type Box, Boxes, Upright } from '../charts/marks.tsx';
import { Playback } from '../controls/Playback.tsx';
import { Slider } from '../controls/Slider.tsx';
import { UNPAUSED, usePlayback } from '../controls/use-playback.ts';
import { Transcript, TRANSCRIPT_TOKENS } from './Transcript.tsx';
import { useControls } from './use-controls.ts';

const STALL_AFTER = 24;

export function Streaming() {
  const { controls, bind, reset } = useControls('streaming', {
    ttftMs: 400,
    gapMs: 60,
    stallMs: 0,
    ...UNPAUSED,
  });
  const { ttftMs, gapMs, stallMs } = controls;
  const timesMs = Array.from(
    { length: TRANSCRIPT_TOKENS },
    (_, i) => ttftMs + i * gapMs + (i >= STALL_AFTER ? stallMs : 0),
  );
  const totalMs = timesMs.at(-1)!;
  const { ref, ...playback } = usePlayback(bind('pausedAtMs'), totalMs, 1800, { autoplay: true });
  const arrived = timesMs.filter((ms) => ms <= playback.timeMs).length;
  const x = durationAxis(Math.max(5000, totalMs * 1.02));
  const ticks = timesMs.map((ms): Box => [ms, ms + x.max / 400, 0, 0.6]);

  return (
    <Figure
      onReset={reset}
      id="streaming"
      ref={ref}
      title="The same answer, streamed and whole"
      basis={`Napkin: ${TRANSCRIPT_TOKENS} tokens at the pace you choose, in real time`}
      caption={`TTFT is ${formatMs(ttftMs)} and the total is ${formatMs(totalMs)}; TPOT is ${formatMs((totalMs - ttftMs) / (TRANSCRIPT_TOKENS - 1))}, and the longest gap is ${formatMs(gapMs + stallMs)}.`}
    >
      <div className="columns">
        <Transcript title={`Streamed: starts at ${formatMs(ttftMs)}`} tokens={arrived} />
        <Transcript
          title={`Whole: appears at ${formatMs(totalMs)}`}
          tokens={arrived === TRANSCRIPT_TOKENS ? arrived : 0}
        />
      </div>
      <Chart
        x={x}
        y={linearAxis(0, 1)}
        heightPx={44}
        title="When each token arrives"
        description="One tick for each token, along the clock."
      >
        <Boxes boxes={ticks} idea="decode" opacity={0.25} />
        <Boxes boxes={ticks.slice(0, arrived)} idea="decode" />
        <Upright x={playback.timeMs} />
      </Chart>
      <div className="controls needs-script">
        <Slider
          label="First token"
          {...bind('ttftMs')}
          stops={[100, 200, 400, 800, 1500, 3000]}
          format={formatMs}
        />
        <Slider
          label="Usual gap"
          {...bind('gapMs')}
          stops={[4, 10, 20, 40, 60, 100, 200]}
          format={formatMs}
        />
        <Slider label="One stall" {...bind('stallMs')} stops={[0, 250, 500, 1000, 2000]} format={formatMs} />
        <Playback {...playback} />
      </div>
    </Figure>
  );
}
