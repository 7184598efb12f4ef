import { max, range, sum } from 'd3-array';
import { formatMs } from '#text/format.ts';
import type { FrameOf } from '#views/index.ts';
import './queue.css';

const SHUFFLE_MS = 220;
const LANE = { front: 57, width: 55 };
const SLOT = { left: 62, width: 38 };
const HEIGHT_PX = 92;

/** How far through a step forward the line is, from 0 to 1. */
const shuffled = (sinceMs: number) => Math.max(0, Math.min(1, sinceMs / SHUFFLE_MS));

interface Props {
  requests: FrameOf<'queue'>['requests'];
  slots: number;
  timeMs: number;
}

/** The line and the slots at one instant. */
export function QueueStage({ requests, slots, timeMs }: Props) {
  const waitingAt = (ms: number) => requests.filter(({ sentMs, startMs }) => sentMs <= ms && ms < startMs);
  const waiting = waitingAt(timeMs);
  const spacing = Math.min(4.5, LANE.width / (max(requests, ({ sentMs }) => waitingAt(sentMs).length) || 1));
  const running = requests.filter(({ startMs, finishMs }) => startMs <= timeMs && timeMs < finishMs);
  const stepsOwed = sum(running, ({ sentMs, startMs }) =>
    startMs > sentMs ? 1 - shuffled(timeMs - startMs) : 0,
  );
  const latest = requests.findLast(({ finishMs }) => finishMs <= timeMs);
  const pitchPx = Math.min(30, HEIGHT_PX / slots);
  const slotTopPx = (slot: number) => (HEIGHT_PX - pitchPx * slots) / 2 + slot * pitchPx;
  const slotBox = (slot: number) => ({
    x: `${SLOT.left}%`,
    y: slotTopPx(slot) + 1.5,
    height: pitchPx - 3,
    rx: 3,
  });

  return (
    <div className="stage">
      <span className="idea" data-idea="wait">
        {waiting.length} waiting
      </span>
      <span className="idea" data-idea="decode">
        {running.length} of {slots} busy
      </span>
      <svg height={HEIGHT_PX} aria-hidden>
        <line x2={`${LANE.front + 3}%`} y1="50%" y2="50%" />
        {waiting
          .map(({ sentMs }, place) => (
            <circle
              key={sentMs}
              cx={`${(LANE.front - (place + stepsOwed) * spacing).toFixed(2)}%`}
              cy="50%"
              r={9 * shuffled(2 * (timeMs - sentMs))}
            />
          ))
          .reverse()}
        {range(slots).map((slot) => (
          <rect key={slot} className="slot" {...slotBox(slot)} width={`${SLOT.width}%`} />
        ))}
        {running.map(({ slot, startMs, finishMs }) => (
          <rect
            key={slot}
            {...slotBox(slot)}
            width={`${((SLOT.width * (timeMs - startMs)) / (finishMs - startMs)).toFixed(2)}%`}
          />
        ))}
      </svg>
      <p>
        {latest ? (
          <>
            Latest answer:{' '}
            <b className="idea" data-idea="wait">
              {formatMs(latest.startMs - latest.sentMs)} wait
            </b>{' '}
            +{' '}
            <b className="idea" data-idea="decode">
              {formatMs(latest.finishMs - latest.startMs)} service
            </b>
          </>
        ) : (
          'No answer has finished yet'
        )}
      </p>
    </div>
  );
}
