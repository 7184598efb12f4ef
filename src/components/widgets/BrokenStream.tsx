import { Figure } from '../charts/Figure.tsx';
import { Playback } from '../controls/Playback.tsx';
import { Slider } from '../controls/Slider.tsx';
import { UNPAUSED, usePlayback } from '../controls/use-playback.ts';
import { Transcript, TRANSCRIPT_TOKENS } from './Transcript.tsx';
import { useControls } from './use-controls.ts';

const GAP_MS = 80;

export function BrokenStream() {
  const { controls, bind, reset } = useControls('broken-stream', { failsAfter: 49, ...UNPAUSED });
  const { failsAfter } = controls;
  const endMs = (failsAfter + 3) * GAP_MS;
  const { ref, ...playback } = usePlayback(bind('pausedAtMs'), endMs, TRANSCRIPT_TOKENS * 2 * GAP_MS);
  const sent = Math.min(failsAfter, Math.floor(playback.timeMs / GAP_MS));
  const hasFailed = playback.timeMs >= endMs;
  const wire = [
    'HTTP/1.1 200 OK',
    `data: {"choices": […]}   × ${sent}`,
    ...(hasFailed ? ['data: {"error": {"message": "…"}}', 'data: [DONE]'] : [' ', ' ']),
  ];
  return (
    <Figure
      onReset={reset}
      id="broken-stream"
      ref={ref}
      title="One broken stream, two clients"
      basis="An illustration, in the shape of a streamed chat response"
      caption={
        hasFailed
          ? `The server fails after ${failsAfter} tokens. Both clients saw status 200, and only one knows that the answer is not whole.`
          : 'The status has been sent, and cannot be taken back.'
      }
    >
      <p className="wire">{wire.join('\n')}</p>
      <div className="columns">
        <Transcript title={`Checks the status: ${hasFailed ? '✓ success' : 'streaming'}`} tokens={sent} />
        <Transcript
          title={`Checks every event: ${hasFailed ? '✕ failed, offers a retry' : 'streaming'}`}
          tokens={sent}
        />
      </div>
      <div className="columns needs-script">
        <Playback {...playback} />
        <Slider
          label="Fails after"
          {...bind('failsAfter')}
          stops={[4, 20, 30, 49, 53]}
          format={(tokens) => `${tokens} tokens`}
        />
      </div>
    </Figure>
  );
}
