import { formatDollars } from '#text/format.ts';
import type { FrameOf } from '#views/index.ts';
import type { Pin } from '#views/playground/explore.ts';
import { describeServer } from '#views/playground/take-away.ts';
import { Panels } from '../charts/Panels.tsx';
import { Table } from '../charts/Table.tsx';
import { describeYield, latencyRows, orDash } from './result-rows.ts';

const MOST_PINS = 6;

interface Props {
  frame: FrameOf<'explore'>;
  onPins(pins: Pin[]): void;
}

export function Results({ frame, onPins }: Props) {
  const { summary, filled, pinned } = frame;
  const pins = pinned.map(({ pin }) => pin);
  const cells = (each: typeof summary | null) => [
    orDash(each?.ttftMs.p99),
    orDash(each?.itlMs.p99),
    orDash(each?.e2eMs.p99),
    each?.dollarsPerMillionTokens ? formatDollars(each.dollarsPerMillionTokens) : '–',
  ];
  return (
    <>
      <div data-results>
        <Table rows={latencyRows(frame)} />
      </div>
      <p className="note">
        {describeYield(summary)} {summary.caveat}
      </p>
      <Panels panels={frame.panels} heightPx={110} />
      <div>
        <button
          type="button"
          className="button"
          disabled={pins.length >= MOST_PINS}
          onClick={() =>
            onPins([...pins, { server: filled.server, fleet: filled.fleet, clients: filled.clients }])
          }
        >
          Pin this set-up
        </button>
      </div>
      {pinned.length > 0 && (
        <Table
          rows={[
            ['p99s on this traffic', 'TTFT', 'ITL', 'Total', 'A million tokens'],
            [<b key="now">Now</b>, ...cells(summary)],
            ...pinned.map(({ pin, summary: own, problem }, i) => [
              <>
                {describeServer(pin.server)} {problem}{' '}
                <button type="button" className="button quiet" onClick={() => onPins(pins.toSpliced(i, 1))}>
                  Unpin
                </button>
              </>,
              ...cells(own),
            ]),
          ]}
        />
      )}
    </>
  );
}
