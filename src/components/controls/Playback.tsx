import { formatMs } from '#text/format.ts';
import type { usePlayback } from './use-playback.ts';

export function Playback({
  timeMs,
  endMs,
  isPlaying,
  toggle,
  seek,
}: Omit<ReturnType<typeof usePlayback>, 'ref'>) {
  return (
    <div className="playback needs-script">
      <button type="button" className="button" onClick={toggle}>
        {isPlaying ? 'Pause' : timeMs < endMs ? 'Play' : 'Replay'}
      </button>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={formatMs(timeMs)}
        max={200}
        value={Math.round((200 * timeMs) / endMs)}
        onChange={({ target }) => seek((target.valueAsNumber * endMs) / 200)}
      />
    </div>
  );
}
